"""The drop-in for the runner and the evaluator of IBM's VAKRA. See docs/vakra.md.

Beyond the differences that the page lists, these calls crash VAKRA's server and work here:

- Filtering, sorting or aggregating an empty table; `like` on numbers; `min` and `max` of text;
  `substring` of a null; an aggregate of retrieved nulls; a filter on text that is all null; a blob
  in a preview; and `n_results: 0`.
- Three routes that bind a value too many, four that lack their SELECT, two with a slip in their
  quotes, two that fail on any row, and two that take a list of one length only.
  `get_sum_arrests_ward_alderman` of `chicago_crime` binds a value too few, and is not listed.

These differ too:

- A `get_data` that fails changes nothing, where VAKRA drops all handles.
- `key_name: ""`, which the runner sends, means no column, where VAKRA refuses it.
- SEL lists the getters of all the domain's universes from the start, less any whose name a model
  provider would refuse. VAKRA lists none until the universe is switched.
- `movie` does not get the routes of `movie_3`, nor `world` those of `world_development_indicators`.
- A date transform reads only YYYY-MM-DD, as SQLite does, and not YYYYMMDD. A pattern other than
  `%Y`, `%m` or `%d` makes every value null, where VAKRA leaves those that are no dates.
- The last digits of a sum, a mean or a standard deviation can differ with the order of addition.
- An unknown `MCP_DOMAIN`, or a retriever service that does not answer, stops the server with a
  message.

Two oddities stay, since handle names depend on them. `get_data` for the current universe does not
restart the numbers. And ground truth that passes tables as `"data": "$label$"` is refused, so in
capability 1 the evaluator's judges decide the score on either server.
"""
