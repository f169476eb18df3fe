// A table of rows that sorts, pages and downloads.
const ROWS_A_PAGE = 25;
const MOST_ROWS_LOADED = 10_000;
const collator = new Intl.Collator("en", { numeric: true });

// As in SQL, numbers come before text. Nulls come last in both directions.
function compareCells(a, b, direction) {
  if (a === null || b === null) return (a === null) - (b === null);
  const [x, y] = [a, b].map((cell) => (/^-?\d{16,}$/.test(asText(cell)) ? BigInt(cell) : cell));
  const [isNumber, isOtherNumber] = [x, y].map((cell) => ["number", "bigint"].includes(typeof cell));
  if (isNumber && isOtherNumber) return direction * ((x > y) - (x < y));
  return direction * (isOtherNumber - isNumber || collator.compare(asText(a), asText(b)));
}

// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
function csvCell(value) {
  if (value === null || typeof value === "number") return value ?? "";
  return `"${asText(value).replace(/^(?=[\t\r\n]|\s*[=+\-@＝＋－＠])/, "'").replaceAll('"', '""')}"`;
}

const FILE_FORMATS = {
  // The byte order mark tells Excel that this is UTF-8.
  CSV: (names, rows) => `\uFEFF${[names, ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`).join("")}`,
  JSON: (names, rows) => {
    const pairs = (row) => row.map((cell, n) => `${JSON.stringify(names[n])}: ${JSON.stringify(cell)}`);
    return `[\n${rows.map((row) => `{${pairs(row).join(", ")}}`).join(",\n")}\n]\n`;
  },
};

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function dataTable(names, rows, heading = (n) => names[n]) {
  const isNumber = names.map((_, n) => rows.some((row) => typeof row[n] === "number"));
  const cell = (tag, n, child) => element(tag, { className: isNumber[n] ? "number" : "" }, child);
  const shown = (value) => box(value === null ? "quiet" : "", asText(value));
  const head = element("tr", {}, ...names.map((_, n) => cell("th", n, heading(n))));
  const body = rows.map((row) => element("tr", {}, ...row.map((v, n) => cell("td", n, shown(v)))));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
  return box("scroll data", table);
}

// `first` is a batch: `{names, rows}`, with `total` if it is known, and `next()` if there is another.
// `sortedBy(name, ascending)` has the server sort. Without it, the rest is loaded and sorted here.
function grid(first, fileName, sortedBy) {
  const { names, total } = first;
  const [table, trouble] = [box(""), box("")];
  const status = element("span", { className: "quiet", role: "status" });
  let { rows, next } = first;
  let [offset, order, queue] = [0, null, Promise.resolve()];

  const load = async (wanted) => {
    while (next && rows.length < wanted) {
      status.textContent = `Loading… ${counted(rows.length, "row")} so far`;
      const batch = await next();
      [rows, next] = [rows.concat(batch.rows), batch.next];
    }
  };
  const loadAll = async (verb) => {
    if (!(total > MOST_ROWS_LOADED)) await load(MOST_ROWS_LOADED);
    if (next) throw new Error(`This page can ${verb} up to ${counted(MOST_ROWS_LOADED, "row")}. Filter them first.`);
  };
  // One at a time, so that quick clicks load no batch twice.
  const action = (work) => () => {
    queue = queue.then(() => (trouble.replaceChildren(), work()));
    queue = queue.catch((error) => trouble.replaceChildren(problem(error.message))).then(draw);
  };
  const turn = (by) => async () => {
    await load(offset + by + ROWS_A_PAGE);
    if (offset + by >= 0 && offset + by < rows.length) offset += by;
  };
  const sort = (column) => async () => {
    const direction = order?.column === column ? -order.direction : 1;
    if (sortedBy) ({ rows, next } = await sortedBy(names[column], direction > 0));
    else {
      await loadAll("sort");
      rows = rows.toSorted((a, b) => compareCells(a[column], b[column], direction));
    }
    [offset, order] = [0, { column, direction }];
  };
  const download = (format) => async () => {
    await loadAll("download");
    save(`${fileName}.${format.toLowerCase()}`, FILE_FORMATS[format](names, rows));
  };

  const headings = names.map((name, n) => button(name, action(sort(n))));
  const previous = button("Previous", action(turn(-ROWS_A_PAGE)));
  const following = button("Next", action(turn(ROWS_A_PAGE)));
  const files = Object.keys(FILE_FORMATS).map((f) => button(`Download ${f}`, action(download(f))));
  function draw() {
    const page = rows.slice(offset, offset + ROWS_A_PAGE);
    const [focused, scrolled] = [document.activeElement, table.firstChild?.scrollLeft ?? 0];
    table.replaceChildren(dataTable(names, page, (n) => headings[n]));
    table.firstChild.scrollLeft = scrolled;
    if (headings.includes(focused)) focused.focus({ preventScroll: true });
    if (order) headings[order.column].parentElement.ariaSort = order.direction > 0 ? "ascending" : "descending";
    const isWhole = !next && rows.length <= ROWS_A_PAGE;
    const all = next && !total ? `more than ${figure(rows.length)}` : figure(next ? total : rows.length);
    const range = `Rows ${figure(offset + 1)} to ${figure(offset + page.length)} of ${all}`;
    status.textContent = isWhole ? counted(rows.length, "row") : range;
    previous.hidden = following.hidden = isWhole;
    previous.ariaDisabled = offset === 0;
    following.ariaDisabled = !next && offset + page.length === rows.length;
  }
  action(turn(0))();
  const controls = box("row apart controls", box("row", status, previous, following), box("row", ...files));
  return box("stack grid", table, controls, trouble);
}

// A reply's rows or values as a batch. `call(offset)` asks for those that were cut off.
function batchOf(reply, call) {
  const names = reply.rows ? columnsOf(reply) : ["value"];
  const rows = reply.rows?.map((row) => names.map((name) => row[name])) ?? reply.values.map((value) => [value]);
  const next = call && reply.next_offset && (async () => batchOf(unlessRefused(await call(reply.next_offset)), call));
  return { names, rows, next, total: reply.num_records > rows.length ? reply.num_records : undefined };
}
