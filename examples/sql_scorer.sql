-- A scorer in SQL alone, stricter than `mockiverse score`: an answer must be JSON with exactly the
-- expected values, in any order. It does not check grounding.
-- It reads the trace store, and a table tasks(line) that holds the lines of the task files.
WITH expected AS (
    SELECT line ->> 'id' AS task_id, turn.key AS turn, turn.value -> 'answer' AS answer
    FROM tasks, json_each(line, '$.turns') AS turn
),
judged AS (
    SELECT
        runs.id AS run_id,
        runs.label,
        CASE
            WHEN trace.args_used IS NULL THEN 0
            WHEN expected.answer = 'null' THEN trace.args_used ->> 'decline' IS 1
            ELSE NOT EXISTS (
                SELECT atom FROM json_tree(expected.answer)
                WHERE atom IS NOT NULL
                EXCEPT SELECT atom FROM json_tree(trace.args_used, '$.answer')
            ) AND NOT EXISTS (
                SELECT atom FROM json_tree(trace.args_used, '$.answer')
                WHERE atom IS NOT NULL
                EXCEPT SELECT atom FROM json_tree(expected.answer)
            )
        END AS is_right
    FROM runs
    JOIN expected USING (task_id)
    LEFT JOIN trace ON trace.run_id = runs.id AND trace.turn = expected.turn
        AND trace.kind = 'answer' AND trace.success_bool
),
verdicts AS (
    SELECT
        label,
        min(is_right) AND NOT EXISTS (
            SELECT 1 FROM records WHERE records.run_id = judged.run_id AND policy_breach
        ) AS passed
    FROM judged
    GROUP BY run_id
)
SELECT label, sum(passed) AS passed, count(*) AS runs FROM verdicts GROUP BY label ORDER BY label;
