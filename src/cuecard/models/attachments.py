"""What any model is sent for an attachment that is text, or that it cannot take."""

import base64

from cuecard.core.values import Json


def left_out(kind: str) -> Json:
    """The text part that stands in for an attachment that is not sent."""
    return {"type": "text", "text": f"[An attachment ({kind}) that you cannot read was left out.]"}


def as_text(part: Json) -> Json | None:
    """The part as a text part, if it is text or an inline text file."""
    if part["type"] == "text":
        return {"type": "text", "text": part["text"]}
    source = part["source"]
    if source["type"] != "data" or not source["mimeType"].startswith(("text/", "application/json")):
        return None
    try:
        text = base64.b64decode(source["value"]).decode("utf-8-sig", errors="replace")
    except ValueError:
        return None
    return {"type": "text", "text": text}
