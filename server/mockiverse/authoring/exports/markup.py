"""Reads HTML and docx files, less the navigation around them."""

import re
import warnings
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import mammoth
from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from mockiverse.authoring.exports.page import Page, UnreadableError, first_heading
from mockiverse.core import limits
from mockiverse.core.text_files import Decoding

_NOT_CONTENT = (
    "head, script, style, template, noscript, svg, nav, [role=navigation], [role=search], "
    "[role=banner], [role=contentinfo], .toc-macro, a.headerlink"
)
# Inside one of these, a header or a footer belongs to the text and not to the site.
_SECTIONS = ["article", "aside", "main", "section", "blockquote", "figure"]
_WORD_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='toc '] => !
"""
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WIDEST_SPAN = 100

# Emphasis and links' targets are left out: they would come between the words of a sentence.
_MARKDOWN = MarkdownConverter(
    heading_style="atx",
    bullets="-",
    strip=["a", "b", "strong", "i", "em"],
    escape_asterisks=False,
    escape_underscores=False,
    sup_symbol="^",
    wrap=True,
    wrap_width=None,
)


def read_html(path: Path, encoding: str | None) -> Page:
    _check_size(path.stat().st_size)
    data = path.read_bytes()
    decoding = Decoding("it", data, encoding)
    soup = _parse(decoding.decode(data))
    if soup.select_one("#main-header #title-text") and (body := soup.select_one("#main-content")):
        return _confluence_page(soup, body)
    title = _text_of(soup.select_one("head title"))
    for part in soup.find_all(["header", "footer"]):
        if not part.find_parent(_SECTIONS) and not part.find("h1"):
            part.extract()
    mains = soup.select("main, [role=main]")
    text = _markdown(mains[0] if len(mains) == 1 else soup)
    return Page(title or first_heading(text), text, remarks=decoding.remarks)


def read_docx(path: Path) -> Page:
    with path.open("rb") as file:
        if file.read(4) == _COMPOUND_FILE:
            raise UnreadableError("encrypted, or in Word's old format; save an open copy as .docx")
        with ZipFile(file) as archive:
            parts = [p for p in archive.infolist() if "media/" not in p.filename]
        _check_size(sum(part.file_size for part in parts if "embeddings/" not in part.filename))
        html = mammoth.convert_to_html(
            file,
            style_map=_WORD_STYLES,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(lambda _: {}),
        ).value
    soup = _parse(html)
    for link in soup.select("a[href^='#footnote-ref'], a[href^='#endnote-ref']"):
        link.extract()
    text = _markdown(soup)
    return Page(first_heading(text), text)


def _confluence_page(soup: BeautifulSoup, body: Tag) -> Page:
    if "pageSection" in body.get_attribute_list("class"):
        raise UnreadableError("only the space's list of pages")
    space = _text_of(soup.select_one("#breadcrumbs li"))
    title = _text_of(soup.select_one("#title-text")).removeprefix(f"{space} : ")
    links = soup.select(".greybox a[href^='attachments/']")
    attachments = {unquote(str(link["href"])): _text_of(link) for link in links}
    text = _markdown(body)
    return Page(title, text and f"# {title}\n\n{text}", attachments)


def _parse(markup: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore"):  # that it looks like XML, or like a file's name
        return BeautifulSoup(markup, "lxml")


def _markdown(body: Tag) -> str:
    for part in body.select(_NOT_CONTENT):
        part.extract()
    for image in body.find_all("img"):
        image.replace_with(str(image.get("alt") or ""))
    for box in body.select("div.checkbox"):
        box.name = "span"  # Notion's, which belongs on its item's line
    for item in body.select("li.checked, .checkbox-on, input[type=checkbox][checked]"):
        item.insert(0, "[x] ")
    for item in body.select("ul.inline-task-list > li:not(.checked), .checkbox-off"):
        item.insert(0, "[ ] ")
    for table in reversed(body.find_all("table")):
        _flatten(table)
    text = _MARKDOWN.process_tag(body, parent_tags=set())  # type: ignore[attr-defined]
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text.replace("\xa0", " "))).strip()


def _flatten(table: Tag) -> None:
    """Make a table one that Markdown can hold: a merged cell is repeated wherever it reaches."""
    rows = [row.find_all(["td", "th"], recursive=False) for row in table.find_all("tr")]
    rows = [row for row in rows if row]
    if len(rows) < 2 or table.select_one("table, td h1, td h2"):
        # It lays the page out, and holds no data. Any table inside it has been flattened.
        for part in [table, *table.find_all(["thead", "tbody", "tfoot", "tr", "td", "th"])]:
            part.name = "div"
        return
    grid: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            columns = range(column, column + min(_span(cell, "colspan"), _WIDEST_SPAN))
            text = _cell_text(cell)
            for line in grid[number : number + _span(cell, "rowspan")]:
                line.update(dict.fromkeys(columns, text))
    width = max(max(line) for line in grid) + 1
    lines = [[line.get(column, "") for column in range(width)] for line in grid]
    # Rows that each start with their own heading are a list of properties, and have none above.
    if rows[0][-1].name == "td" and all(row[0].name == "th" for row in rows):
        lines.insert(0, [""] * width)
    lines.insert(1, ["---"] * width)
    if caption := table.find("caption"):
        caption.name = "p"
        table.insert_before(caption)
    table.clear()
    for cells in lines:
        table.extend([f"| {' | '.join(cells)} |", Tag(name="br")])


def _cell_text(cell: Tag) -> str:
    for item in cell.find_all("li"):
        item.append(";" if item.find_next_sibling("li") else "")
    for block in cell.find_all(["p", "div", "li", "br", "pre", "h3", "h4", "h5", "h6"]):
        block.insert_before(" ")
        block.insert_after(" ")
    return _text_of(cell).replace("|", r"\|")


def _span(cell: Tag, attribute: str) -> int:
    given = re.match(r"\s*(\d{1,5})", str(cell.get(attribute)))
    return max(int(given[1]), 1) if given else 1


def _text_of(tag: Tag | None) -> str:
    return " ".join(tag.get_text().split()) if tag else ""


def _check_size(size: int) -> None:
    if size > limits.MARKUP_BYTES:
        raise UnreadableError(
            f"over the limit of {limits.MARKUP_BYTES:,} bytes of markup; split it"
        )
