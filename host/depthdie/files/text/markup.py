"""Plain text from Markdown, Homebrewery, GM Binder and web pages."""

import re
from html import unescape

import cmarkgfm

from depthdie.files.records import BadFile

MOST_MARKS = 1_500_000

_SIGNS = re.compile(r"\*\*|</?[a-z]+[ />]|^ *[#>|]|\]\(", re.MULTILINE)
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(style|script|head)\b.*?(?:</\1>|\Z)", re.I | re.DOTALL)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+\b[^<>]*+>|<![^<>]*+>")
_HEADING_TAG = re.compile(r"<[hH]([1-6])\b[^<>]*+>")
_LINE_TAG = re.compile(r"</?(?i:p|div|br|hr|li|tr|dt|h\d|table|section|blockquote)\b[^<>]*+>")
_CELL_END = re.compile(r"</(?i:t[dh]|dd)>\s*+")
# Homebrewery's blocks, styles, breaks and spacers; and lines that would make a heading or code.
_LAYOUT = re.compile(
    r"\{\{[^\s{}]*|\}\}|\{[\w-]+:[^{}\n]*+\}|::|\\(?:page|column)\w*|^[> ]*+(?:---+|:|```.*) *$",
    re.MULTILINE,
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\]")
_STATBLOCK = re.compile(r'<code class="language-statblock">([^<]*+)')


def is_marked_up(text: str) -> bool:
    return bool(_SIGNS.search(text))


def check_marks(text: str) -> None:
    """Each line or mark costs time and memory, however short it is."""
    if sum(map(text.count, "*_|>[<&\n")) > MOST_MARKS:
        raise BadFile("", f"There are more than {MOST_MARKS:,} lines and marks. Split it in two.")


def plain(text: str) -> str:
    """A heading keeps its `#` marks, since they tell where a stat block ends."""
    text = _without_tags(_UNSEEN.sub("", text))  # Markdown leaves what is inside HTML as it is.
    text = _WIKI_LINK.sub(r"\1", _LAYOUT.sub(" ", text))
    lines = "\n".join(map(str.strip, text.split("\n")))  # An indented line would be code.
    return unescape(_without_tags(_html(lines))).replace("**", "")


def statblock_fences(text: str) -> list[str]:
    """What each ```statblock holds, even inside a callout."""
    return list(map(unescape, _STATBLOCK.findall(_html(text))))


def _html(markdown: str) -> str:
    check_marks(markdown)
    safe = markdown.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair.
    return str(cmarkgfm.markdown_to_html_with_extensions(safe, extensions=["table"]))


def _without_tags(html: str) -> str:
    html = _HEADING_TAG.sub(lambda tag: f"\n{'#' * int(tag[1])} ", _CELL_END.sub(" ", html))
    return _TAG.sub("", _LINE_TAG.sub("\n", html))
