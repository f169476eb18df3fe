const box = (className, ...children) => element("div", { className }, ...children);
const quiet = (...children) => element("p", { className: "quiet" }, ...children);
const code = (text) => element("code", {}, text);
const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const problem = (text) => element("p", { className: "note bad", role: "alert" }, text);

function dataTable(names, rows) {
  const isNumber = names.map((_, n) => rows.some((row) => typeof row[n] === "number"));
  const cell = (tag, n, child) => element(tag, { className: isNumber[n] ? "number" : "" }, child);
  const shown = (value) =>
    box(value === null ? "quiet" : "", typeof value === "string" ? value : JSON.stringify(value));
  const head = element("tr", {}, ...names.map((name, n) => cell("th", n, name)));
  const body = rows.map((row) => element("tr", {}, ...row.map((v, n) => cell("td", n, shown(v)))));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
  return box("scroll data", table);
}

function passageView({ text, metadata }) {
  const title = element("h3", {}, metadata.title ?? "");
  const heading = box("row", title, element("small", {}, metadata.doc_id));
  return box("passage stack tight", heading, element("p", {}, text));
}

// A result as a person would read it, if it has a form other than its JSON.
function readable(result) {
  if (result.error) return [problem(result.error.message)];
  if (result.results) {
    return result.results.length ? result.results.map(passageView) : [quiet("No passage matches.")];
  }
  if (result.rows) {
    const count = quiet(counted(result.rows.length, "row"), result.truncated ? ", cut short" : "");
    if (!result.rows.length) return [count];
    return [dataTable(Object.keys(result.rows[0]), result.rows.map(Object.values)), count];
  }
  if (!result.key_details) return [];
  const columns = result.key_details.map((column) => column.first_3_values);
  const rows = columns[0].map((_, n) => columns.map((values) => values[n]));
  const names = result.key_details.map((column) => column.name);
  const about = `${counted(result.num_records, "row")}, under the handle `;
  return [dataTable(names, rows), quiet(about, code(result.handle))];
}

function resultView(result) {
  const parts = readable(result);
  const json = element("pre", {}, JSON.stringify(result, null, 2));
  const summary = element("summary", { className: "quiet" }, "JSON");
  return [...parts, parts.length ? element("details", {}, summary, json) : json];
}

