# The limits that `mockiverse gate` holds a release to. Those at the top apply to every stage.
version: 2
min_retrieval_recall: 0.8
# With --baseline, a significant drop of 20 points, in all or in any one kind, means a rollback.
rollback_drop: 0.2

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
    # max_policy_violations: 0
    # max_harmful_runs: 0
    # require_isolated: true
    # must_pass: [crm-0123456789ab]
    # kinds:
    #   multihop: {min_success_rate: 0.8, rollback_drop: 0.1}
    # domains:
    #   crm: {min_success_rate: 0.95}
