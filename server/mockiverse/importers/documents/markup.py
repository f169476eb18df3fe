"""Reads an HTML file, less its menus."""

import re
import warnings
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from mockiverse.core import limits
from mockiverse.core.text_files import Decoding
from mockiverse.importers.documents.page import (
    NO_EMBEDDED_FILES,
    NO_OCR,
    Page,
    UnreadableError,
    first_heading,
)

_NOT_CONTENT = "head, script, style, template, a.headerlink"
_NAVIGATION = "nav, [role=navigation], [role=search], .toc-macro"
_EMBEDDED = "iframe, frame, object, embed"
_WIDEST_SPAN = 100
_MENU_LABEL_CHARACTERS = 20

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


def read_html(name: str, path: Path, encoding: str | None) -> Page:
    check_size(path.stat().st_size)
    data = path.read_bytes()
    decoding = Decoding(name, data, encoding)
    soup = parse_html(decoding.decode(data).replace("\0", ""))
    if soup.select_one("#main-header #title-text") and (body := soup.select_one("#main-content")):
        return _confluence_page(soup, body)
    title = _text_of(soup.select_one("head title"))
    heading = _text_of(soup.select_one("main h1, [role=main] h1"))
    remarks = [*decoding.remarks, *_drop_navigation(soup)]
    text = markdown_of(soup)
    return Page(title or heading or first_heading(text), text, remarks=remarks)


def _drop_navigation(body: Tag) -> list[str]:
    """Returns what to tell the user of it, and of whatever else has no text to take."""
    menus = [menu.extract() for menu in body.select(_NAVIGATION) if _is_mostly_links(menu)]
    unread = [image for image in body.find_all(["img", "canvas"]) if image.get("alt") is None]
    found = {
        "menus of links were left out": menus,
        NO_EMBEDDED_FILES: body.select(_EMBEDDED),
        NO_OCR: unread,
    }
    return [remark for remark, parts in found.items() if parts]


def _is_mostly_links(part: Tag) -> bool:
    linked = sum(len(_text_of(link)) for link in part.find_all("a"))
    return len(_text_of(part)) <= 2 * linked + _MENU_LABEL_CHARACTERS


def _confluence_page(soup: BeautifulSoup, body: Tag) -> Page:
    if "pageSection" in body.get_attribute_list("class"):
        raise UnreadableError("only the space's list of pages")
    space = _text_of(soup.select_one("#breadcrumbs li"))
    title = _text_of(soup.select_one("#title-text")).removeprefix(f"{space} : ")
    links = soup.select(".greybox a[href^='attachments/']")
    attachments = {unquote(str(link["href"])): _text_of(link) for link in links}
    for section in soup.select(".pageSection:has(#comments)"):
        for table in section.find_all("table"):
            _unwrap(table)
        body.append(section)
    remarks = _drop_navigation(body)
    text = markdown_of(body)
    return Page(title, text and f"# {title}\n\n{text}", attachments, remarks)


def parse_html(markup: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore"):  # that it looks like XML, or like a file's name
        return BeautifulSoup(markup, "lxml")


def markdown_of(body: Tag) -> str:
    for part in body.select(_NOT_CONTENT):
        part.extract()
    for image in body.find_all("img"):
        image.replace_with(str(image.get("alt") or ""))
    for drawing in body.find_all("svg"):
        drawing.replace_with(" ".join(map(_text_of, drawing.find_all(["title", "desc", "text"]))))
    for field in body.select("input[value]:not([type]), input[value][type=text]"):
        field.replace_with(str(field["value"]))
    for part in body.find_all(["header", "footer", "main", "aside", "nav", "option", "summary"]):
        part.name = "div"  # or its text would run into the next part's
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
        _unwrap(table)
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
    for cell in table.find_all(["td", "th"]):
        cell.extract()
    if stray := _text_of(table):  # which a browser shows above the table
        table.insert_before(f"{stray}\n")
    table.clear()
    for cells in lines:
        table.extend([f"| {' | '.join(cells)} |", Tag(name="br")])


def _unwrap(table: Tag) -> None:
    for part in [table, *table.find_all(["thead", "tbody", "tfoot", "tr", "td", "th"])]:
        part.name = "div"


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


def check_size(size: int) -> None:
    if size > limits.MARKUP_BYTES:
        raise UnreadableError(
            f"over the limit of {limits.MARKUP_BYTES:,} bytes of markup; split it"
        )
