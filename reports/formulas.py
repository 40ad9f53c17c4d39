"""Keep text from running as a formula when a spreadsheet opens our CSV.

The export escapes and the importer unescapes, so ``unescape(escape(text)) == text`` for any text.
"""

import re

# The apostrophe is among them so that text which already starts with one survives the round trip.
TRIGGERS = ("=", "+", "-", "@", "\t", "\r", "'")

# A spreadsheet that splits at semicolons or tabs can miss our quotes. It then starts a cell after
# any of these, in the middle of our text.
BREAKS = r";\t\r\n"
# "- Mend the door" is left alone: with no bracket or bar, it can call nothing.
LIST_ITEM = rf"- [^\W\d][^{BREAKS}(|]*+(?![^{BREAKS}])"
FORMULA = rf"""(?='*+[" ]*+(?!{LIST_ITEM})[-=+@])"""
UNESCAPED = re.compile(rf"([{BREAKS}]){FORMULA}")
ESCAPED = re.compile(rf"([{BREAKS}])'{FORMULA}")


def escape(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet could take for a formula."""
    if UNESCAPED.search(text):
        text = UNESCAPED.sub(r"\1'", text)
    return f"'{text}" if text.startswith(TRIGGERS) else text


def unescape(text: str) -> str:
    """Remove the apostrophes that `escape` could have added, and leave any other ('t Hooft)."""
    if "'" not in text:
        return text
    text = ESCAPED.sub(r"\1", text)
    return text[1:] if text.startswith("'") and text[1:].startswith(TRIGGERS) else text
