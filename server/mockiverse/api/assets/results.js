function passageView({ text, metadata }) {
  const title = element("h3", {}, metadata.title ?? "");
  const heading = box("row", title, element("small", {}, metadata.doc_id));
  return box("passage stack tight", heading, element("p", {}, text));
}

function previewView({ key_details: columns, num_records: size, handle }) {
  if (!size) return [quiet("No rows match. The empty table has the handle ", code(handle), ".")];
  const rows = columns[0].first_3_values.map((_, n) => columns.map((column) => column.first_3_values[n]));
  const about = `${size > rows.length ? `The first ${rows.length} of ` : ""}${counted(size, "row")}, under the handle `;
  return [dataTable(columns.map((column) => column.name), rows), quiet(about, code(handle))];
}

// A result as a person would read it, if it has a form other than its JSON.
function readable(reply, kind, name, call) {
  if (reply.error) return [problem(reply.error.message)];
  if (kind === "passages") return reply.results.length ? reply.results.map(passageView) : [quiet("No passage matches.")];
  if (kind === "preview") return previewView(reply);
  const list = { rows: reply.rows, table: reply.rows, values: reply.values, calculation: reply.values }[kind];
  if (!list) return [];
  if (!list.length) return [quiet("No rows match.")];
  const batch = batchOf(reply, call);
  return [grid(batch, name), ...(reply.truncated && !batch.next ? [quiet("The result was cut short.")] : [])];
}

function resultView(reply, ...about) {
  const parts = readable(reply, ...about);
  const json = element("pre", {}, indented(reply));
  const summary = element("summary", { className: "quiet" }, "JSON");
  return [...parts, parts.length ? element("details", {}, summary, json) : json];
}
