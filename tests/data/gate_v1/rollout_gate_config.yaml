# The limits that `mockiverse gate` holds a release to. Those at the top apply to every stage.
version: 1
min_retrieval_recall: 0.8
rollback_drop: 0.2  # with --baseline, a fall of 20 points in the success rate means a rollback

stages:
  pilot:
    min_success_rate: 0.7
    min_runs: 10
  canary:
    min_success_rate: 0.8
    min_runs: 100
  production:
    min_success_rate: 0.9
    min_runs: 300
    # max_hallucinated_tool_count: 0
    # max_step_failure_rate: 0.1
