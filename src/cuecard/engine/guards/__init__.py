"""Guards: users' checks of what a model is about to read, and of what it has written."""
