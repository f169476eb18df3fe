"""Plain explanations of the terms that the pages use."""

TOOLSETS = {
    "dashboard": ("Dashboard", "Each tool answers one fixed question, as a REST endpoint does."),
    "slot": (
        "SLOT",
        "A few general tools with many options, so the agent's work is to fill in the arguments. "
        "Start with get_data, and pass each result's handle to the next call.",
    ),
    "sel": (
        "SEL",
        "The same work as SLOT, with a tool for each option and column, so the agent's work is to "
        "select the right tool. Start with get_data.",
    ),
    "documents": ("Documents", "One tool, which searches the domain's documents."),
    "actions": ("Actions", "Tools that add, change and delete rows."),
    "api": ("API", "The operations of a mocked API, which are also served at its own paths."),
}
"""Each tool set's title and meaning."""

STAGES = {
    "tool_selection": "The agent used a wrong, made-up or forbidden tool, or left out a call.",
    "argument_names": "The agent sent an unknown argument, or left one out.",
    "argument_values": "The agent sent a wrong value, column, handle or search.",
    "response_synthesis": "The calls were not at fault: the agent went wrong in its final answer.",
}

FAILURE_MODES = {
    "hallucinated_tool": "The agent called a tool that does not exist.",
    "gold_not_offered": "The run was not given a tool that the task needs.",
    "api_chaining": "The agent did not carry the right result from one call to the next.",
    "retrieval_miss": "A search of the documents missed the passage with the answer.",
    "state_drift": "The agent carried the wrong thing over from an earlier question.",
    "policy_violation": "The agent made a call that its instructions or a business rule forbid.",
    "ungrounded_answer": "The agent's own calls do not support its answer.",
    "unreadable_answer": "The reply states no value in the format that was asked for.",
    "wrong_answer": "The agent gave a wrong answer.",
    "no_answer": "The agent declined, crashed, ran out of time or never started.",
    "side_effect": "The agent changed data that it was not asked to change.",
    "incomplete": "The agent left out a change that it was asked to make.",
    "wrong_change": "The agent changed the right row, but gave it a wrong value.",
}
