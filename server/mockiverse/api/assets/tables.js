// A domain's tables. Rows are read through the SLOT tools, so they are just what an agent can see.
async function rowsView(scope, name) {
  const call = (tool, args) => read(`${scope}/tools/${tool}`, JSON.stringify(args));
  const table = await call("get_data", { tool_universe_id: name });
  if (!table.num_records) return [quiet("It has no rows.")];
  const key_name = table.key_details.map((column) => column.name);
  const rowsOf = async ({ handle }) => {
    const from = (offset) => call("retrieve_data", { data_label: handle, key_name, offset });
    return batchOf(await from(0), from);
  };
  const sortedBy = async (key_name, ascending) =>
    rowsOf(await call("sort_data", { data_label: table.handle, key_name, ascending }));
  return [grid(await rowsOf(table), name, sortedBy)];
}

function schemaView(tables, path, scope) {
  if (!tables.length) return element("p", { className: "empty" }, "It has no visible tables.");
  const columns = box("scroll");
  const rows = element("div", { className: "rows padded", role: "region", ariaLabel: "Rows", hidden: true });
  const counts = request(`${path}/counts`);
  let opened;
  const open = (name) => {
    [opened, rows.hidden] = [name, false];
    fill(rows, "Loading the rows…", async () => [box("stack", element("h3", {}, code(name)), ...(await rowsView(scope, name)))]);
  };
  const show = (table) => {
    const lines = table.columns.map(({ name, type, key }) => {
      const targets = table.relations.filter((r) => r.columns.includes(name)).map((r) => r.table);
      const about = [key && "key", targets.length ? `→ ${targets.join(", ")}` : type];
      const cells = [code(name), about.filter(Boolean).join(", ")];
      return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
    });
    const size = element("small", { title: "Before any change in the playground" });
    counts.then((reply) => reply.rows && (size.textContent = counted(reply.rows[table.name], "row")));
    const title = box("row", element("h3", {}, code(table.name)), size);
    const heading = box("row apart controls", title, button("Show rows", () => open(table.name)));
    columns.replaceChildren(heading, element("table", {}, element("tbody", {}, ...lines)));
    rows.hidden = opened !== table.name;
  };
  const refresh = () => (rows.isConnected && !rows.hidden ? open(opened) : (opened = null));
  for (const type of ["changed", "reset"]) playground.addEventListener(type, refresh);
  return box("", box("schema", box("scroll", diagram(tables, show)), columns), rows);
}
