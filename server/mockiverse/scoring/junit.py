"""Writes verdicts as JUnit XML: a suite for each domain, and a case for each run."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mockiverse.scoring.metrics import grouped
from mockiverse.scoring.verdict import Verdict

# XML 1.0 has no way to write these, not even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(verdicts: Sequence[Verdict]) -> bytes:
    root = Element("testsuites", name="mockiverse", attrib=_counts(verdicts))
    domains = grouped(verdicts, lambda verdict: verdict.domain or "unknown")
    seen: Counter[str] = Counter()
    for domain, cases in sorted(domains.items()):
        suite = SubElement(root, "testsuite", name=domain, attrib=_counts(cases))
        for verdict in cases:
            seen[verdict.task_id] += 1
            repeat = f" #{seen[verdict.task_id]}" if seen[verdict.task_id] > 1 else ""
            classname = f"{domain}.{verdict.kind or 'unknown'}"
            case = SubElement(
                suite, "testcase", classname=classname, name=_clean(verdict.task_id + repeat)
            )
            if not verdict.passed:
                _add_problem(case, verdict)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _add_problem(case: Element, verdict: Verdict) -> None:
    problem = SubElement(
        case,
        "error" if verdict.setup_error else "failure",
        type=verdict.failure_mode or "setup_error",
        message=_clean(verdict.explanation or ""),
    )
    if verdict.stage:
        place = f"Step {verdict.first_failing_step}, {verdict.stage}"
        problem.text = f"{place}. See `mockiverse trace show {verdict.run_id}`."


def _counts(verdicts: Sequence[Verdict]) -> dict[str, str]:
    errors = sum(verdict.setup_error for verdict in verdicts)
    failures = sum(not verdict.passed for verdict in verdicts) - errors
    return {"tests": str(len(verdicts)), "failures": str(failures), "errors": str(errors)}


def _clean(text: str) -> str:
    return _FORBIDDEN.sub("\ufffd", text)
