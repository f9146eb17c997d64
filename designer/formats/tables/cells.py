"""When two cells name the same thing."""

import re
import unicodedata


def cell_key(text: str) -> str:
    """Cells that differ only in case, width or spacing, or as 2 and 2.0 do, name the same thing."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")
    return re.sub(r"^(?:step |第)?(\d+)(?:\.0+|步)?$", r"\1", plain)
