"""A network camera's address, which may hold a password in almost any of its parts."""

import re

_STREAM = re.compile(r"(?i)(https?|rtsp)://[^\s/?#]\S*")
#: An address ends at a space, unless an @ comes later: the space may be in a password.
_ANY_ADDRESS = re.compile(
    r"(?i)\b([a-z]{2,}://|(?:https?|rtsp)[:/\\]+|(?=[\w.-]+:\S+@|\d+(?:\.\d+){3}[:/]))"
    r"((?:\S.*@)?\S*)"
)
_HOST = re.compile(r"(?:[^/?#]*@)?((?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?)(?:[/?#][^@]*)?")


def is_stream(name: str) -> bool:
    return name.isprintable() and bool(_STREAM.fullmatch(name))


def without_secrets(text: str) -> str:
    """Each address in `text` cut down to its kind, host and port, even if it is mistyped.

    Cameras take a password before the host, in the path or in the query.
    """

    def cut(address: re.Match[str]) -> str:
        rest = address[2].rstrip("\"':;,.)")
        host = _HOST.fullmatch(rest)
        return address[1] + (host[1] if host else "…" if rest else "") + address[2][len(rest) :]

    return _ANY_ADDRESS.sub(cut, text)
