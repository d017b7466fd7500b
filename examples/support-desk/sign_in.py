"""`python sign_in.py NAME [ROLE…]` prints a token for an hour, as your identity provider would."""

import os
import sys
import time

import jwt
from dotenv import load_dotenv

load_dotenv()
claims = {"sub": sys.argv[1], "roles": sys.argv[2:], "exp": time.time() + 3600}
print(jwt.encode(claims, os.environ["JWT_SECRET"]))
