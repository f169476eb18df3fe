"""Reads a docx file with mammoth, after moving all text to elements that mammoth converts."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import mammoth
from lxml import etree

from mockiverse.importers.documents.markup import check_size, markdown_of, parse_html
from mockiverse.importers.documents.page import (
    NO_EMBEDDED_FILES,
    NO_OCR,
    Page,
    UnreadableError,
    first_heading,
)

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='toc '] => !
"""
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BODY = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
# The parts that mammoth does not read, under the headings that they get.
_OTHER_PARTS = {
    "Diagrams": re.compile(r"word/diagrams/data\d*\.xml"),
    "Charts": re.compile(r"word/charts/chart\w*\.xml"),
    "Page headers and footers": re.compile(r"word/(header|footer)\d*\.xml"),
    "Comments": re.compile(r"word/comments\.xml"),
}
# What cannot become text, by the element that holds it.
_LEFT_OUT = {
    "blip": NO_OCR,
    "imagedata": NO_OCR,
    "OLEObject": NO_EMBEDDED_FILES,
    "altChunk": "inserted content was left out; open the file in Word, and save it again",
    "delText": "tracked changes were read as if they had been accepted",
}
_MATH_SIGNS = {"den": "/", "sup": "^", "sub": "_", "rad": "√"}


def read_docx(path: Path) -> Page:
    parts = _parts(path)
    trees = {name: _tree(data) for name, data in parts.items() if _holds_text(name)}
    remarks = [
        remark
        for tag, remark in _LEFT_OUT.items()
        if any(tree.find(f".//{{*}}{tag}") is not None for tree in trees.values())
    ]
    for tree in trees.values():
        _simplify(tree)
    bodies = {name: tree for name, tree in trees.items() if _BODY.fullmatch(name)}
    text = _converted(parts | {name: etree.tostring(tree) for name, tree in bodies.items()})
    sections = {"Other text": _missed(list(bodies.values()), text)}
    for heading, pattern in _OTHER_PARTS.items():
        found = (tree for name, tree in sorted(trees.items()) if pattern.fullmatch(name))
        sections[heading] = [line for tree in found for line in _lines(tree)]
    blocks = [text]
    for heading, lines in sections.items():
        blocks += [f"## {heading}", *dict.fromkeys(lines)] if lines else []
    return Page(first_heading(text), "\n\n".join(blocks).strip(), remarks=[*dict.fromkeys(remarks)])


def _parts(path: Path) -> dict[str, bytes]:
    with path.open("rb") as file:
        if file.read(4) == _COMPOUND_FILE:
            raise UnreadableError("encrypted, or in Word's old format; save an open copy as .docx")
        with ZipFile(file) as archive:
            parts = [p for p in archive.infolist() if p.filename.endswith((".xml", ".rels"))]
            check_size(sum(part.file_size for part in parts))
            return {part.filename: archive.read(part) for part in parts}


def _holds_text(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (_BODY, *_OTHER_PARTS.values()))


def _tree(data: bytes) -> etree._Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))


def _converted(parts: dict[str, bytes]) -> str:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    html = mammoth.convert_to_html(
        packed,
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda _: {}),
    ).value
    soup = parse_html(html)
    for link in soup.select("a[href^='#footnote-ref'], a[href^='#endnote-ref']"):
        link.extract()
    return markdown_of(soup)


def _simplify(tree: etree._Element) -> None:
    """Leave each piece of text once, in a plain run of a plain paragraph."""
    word = f"{{{etree.QName(tree).namespace}}}"
    for alternatives in reversed(tree.findall(".//{*}AlternateContent")):
        # Each is the same content, for another version of Word.
        fullest = max(reversed(alternatives), key=lambda one: len(_text_of(one)), default=None)
        alternatives[:] = [] if fullest is None else list(fullest)
    etree.strip_elements(tree, f"{word}moveFrom", f"{word}delText", with_tail=False)
    wrappers = ("moveTo", "fldSimple", "customXml", "dir", "bdo")
    etree.strip_tags(tree, "{*}AlternateContent", *(word + name for name in wrappers))
    for formula in tree.findall(".//{*}oMath"):
        signs = ((etree.QName(part).localname, part.text) for part in formula.iter("{*}*"))
        text = "".join(
            text or "" if tag == "t" else _MATH_SIGNS.get(tag, "") for tag, text in signs
        )
        formula.clear()
        formula.tag = f"{word}r"
        etree.SubElement(formula, f"{word}t").text = text
    etree.strip_tags(tree, "{*}oMathPara")
    for art in tree.findall(".//{*}textpath[@string]"):
        box = etree.SubElement(art, f"{word}txbxContent")
        run = etree.SubElement(etree.SubElement(box, f"{word}p"), f"{word}r")
        etree.SubElement(run, f"{word}t").text = art.get("string")
    for box in reversed(tree.findall(".//{*}txbxContent")):
        if (anchor := next(box.iterancestors(f"{word}p"), None)) is not None:
            for block in reversed(box):
                anchor.addnext(block)


def _text_of(element: etree._Element) -> str:
    pieces = element.iter("{*}t", "{*}tab", "{*}br")
    return " ".join("".join(piece.text or " " for piece in pieces).split())


def _lines(tree: etree._Element) -> Iterator[str]:
    """A part's paragraphs, less bare page numbers; and a chart's series."""
    for paragraph in tree.iter("{*}p"):
        text = _text_of(paragraph)
        is_field = paragraph.find(".//{*}instrText") is not None
        if text and not (is_field and text.isdigit()):
            yield text
    for series in tree.iter("{*}ser"):
        name, labels, values = (
            {point.get("idx"): "".join(map(str, point.itertext())).strip() for point in points}
            for points in (
                [point for tag in tags for point in series.iterfind(f"{{*}}{tag}//{{*}}pt")]
                for tags in (["tx"], ["cat", "xVal"], ["val", "yVal"])
            )
        )
        points = (f"{labels.get(index, '')} {value}".strip() for index, value in values.items())
        yield f"{' '.join(name.values()) or 'Series'}: {'; '.join(points)}"


def _missed(bodies: list[etree._Element], text: str) -> list[str]:
    """The paragraphs with words that did not reach the Markdown, wherever they were held."""
    found = set(re.findall(r"\w+", text))
    squeezed = re.sub(r"\W", "", text)

    def is_missing(word: str) -> bool:
        return word not in found and word not in squeezed

    return [
        _text_of(paragraph)
        for body in bodies
        for paragraph in body.iter("{*}p")
        if not _is_contents_entry(paragraph)
        and any(is_missing(w) for run in paragraph.iter("{*}t") for w in _words(run.text))
    ]


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", text or "")


def _is_contents_entry(paragraph: etree._Element) -> bool:
    return any(
        "_Toc" in value for link in paragraph.iter("{*}hyperlink") for value in link.values()
    )
