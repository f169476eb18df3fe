"""Times tau2-bench's own retail episodes. `benchmarks.actions` runs this with its Python.

Takes the ids of tasks, and prints the milliseconds of CPU time that each took, as JSON.
"""

import json
import sys
import time

from tau2.data_model.message import AssistantMessage, ToolCall
from tau2.domains.retail.environment import get_environment, get_tasks
from tau2.evaluator.evaluator_env import EnvironmentEvaluator


def episode(task):
    started, environment, messages = time.process_time(), get_environment(), []
    for action in task.evaluation_criteria.actions:
        call = ToolCall(id=action.action_id, name=action.name, arguments=action.arguments)
        messages += [AssistantMessage(role="assistant", tool_calls=[call])]
        messages += [environment.get_response(call)]
    assert EnvironmentEvaluator.calculate_reward(get_environment, task, messages).reward == 1
    return (time.process_time() - started) * 1000


if __name__ == "__main__":
    tasks = {task.id: task for task in get_tasks()}
    episode(tasks[sys.argv[1]])
    print(json.dumps([episode(tasks[name]) for name in sys.argv[1:]]))
