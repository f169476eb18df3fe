"""Made-up verdicts, for what sums and compares them."""

from mockiverse.scoring.verdict import Verdict

_OUTCOMES = {
    "+": {"passed": True},
    "-": {"failure_mode": "wrong_answer", "explanation": "It was wrong."},
    "!": {"setup_error": True, "explanation": "The task is stale."},
}


def runs_of(kind, tasks, **fields):
    """Each task is a text with a sign for each run: + passed, - failed, ! had a set-up error."""
    shared = {"run_id": "r", "kind": kind, "domain": "shop", "finished": True}
    return [
        Verdict(task_id=f"{kind}-{number}", **shared | _OUTCOMES[sign] | fields)
        for number, signs in enumerate(tasks)
        for sign in signs
    ]
