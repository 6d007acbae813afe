"""Keeping out of XML the characters that it can't hold, even as references."""

_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_AS_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))


def xml_bytes(xml: str) -> bytes:
    """As UTF-8, with a space for each such character."""
    return xml.replace("\ufffe", " ").replace("\uffff", " ").encode(errors="replace").translate(_AS_SPACES)
