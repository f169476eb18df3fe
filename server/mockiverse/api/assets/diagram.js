const NODE = { height: 42, gap: 18, rise: 46, character: 7.6, longestName: 28 };

function drawn(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Each table goes below all that it refers to. An edge that passes a row keeps a place in it.
function layered(tables) {
  const nodes = new Map();
  for (const table of tables) {
    const isLong = table.name.length > NODE.longestName;
    const text = isLong ? `${table.name.slice(0, NODE.longestName - 1)}…` : table.name;
    const width = Math.max(text.length * NODE.character + 24, 88);
    nodes.set(table.name, { table, text, width, above: [], below: [] });
  }
  const parentsOf = (node) => [...new Set(node.table.relations.map((r) => nodes.get(r.table)))];
  const depthOf = (node) => {
    if (node.depth === undefined) {
      node.depth = -1; // so that a cycle ends
      node.depth = Math.max(-1, ...parentsOf(node).map(depthOf)) + 1;
    }
    return node.depth;
  };
  const all = [...nodes.values()];
  all.forEach(depthOf);
  for (const node of all.toSorted((a, b) => b.depth - a.depth)) {
    const lower = all.filter((other) => other.depth > node.depth && parentsOf(other).includes(node));
    if (lower.length) node.depth = Math.min(...lower.map((other) => other.depth)) - 1;
  }
  const rows = [];
  const place = (node) => ((rows[node.depth] ??= []).push(node), node);
  const related = new Set(all.flatMap((n) => parentsOf(n).flatMap((p) => (p === n ? [] : [n, p]))));
  related.forEach(place);
  const first = rows.length;
  all.filter((n) => !related.has(n)).forEach((n, i) => place(Object.assign(n, { depth: first + Math.floor(i / 5) })));
  const edges = all.flatMap((child) =>
    parentsOf(child).map((parent) => {
      const [top, bottom] = [child, parent].toSorted((a, b) => a.depth - b.depth);
      const route = [top];
      for (let depth = top.depth + 1; depth < bottom.depth; depth++) {
        route.push(place({ depth, width: 0, above: [], below: [] }));
      }
      if (top !== bottom) route.push(bottom);
      route.slice(1).forEach((node, n) => (node.above.push(route[n]), route[n].below.push(node)));
      return { child, parent, route };
    }),
  );
  return { nodes: all, rows: rows.filter(Boolean), edges };
}

// Sorting each row by where its neighbours are, down and up in turn, undoes most crossings.
function arrange(rows) {
  const widthOf = (row) => row.reduce((sum, node) => sum + node.width + NODE.gap, NODE.gap);
  const width = Math.max(...rows.map(widthOf)) + 2 * NODE.gap;
  const spread = (row, depth) => {
    const slack = (width - widthOf(row)) / (row.length + 1);
    let left = NODE.gap + slack;
    for (const node of row) {
      node.x = left + node.width / 2;
      node.y = depth * (NODE.height + NODE.rise) + 4;
      left += node.width + NODE.gap + slack;
    }
  };
  rows.forEach(spread);
  for (let pass = 0; pass < 9; pass++) {
    for (const row of pass % 2 ? rows.toReversed() : rows) {
      const middle = (node, near = pass % 2 ? node.below : node.above) =>
        near.length ? near.reduce((sum, other) => sum + other.x, 0) / near.length : node.x;
      spread(row.sort((a, b) => middle(a) - middle(b)), rows.indexOf(row));
    }
  }
  return { width, height: rows.length * (NODE.height + NODE.rise) - NODE.rise + 8 };
}

function pathOf([top, ...rest]) {
  if (!rest.length) return `M${top.x + top.width / 2} ${top.y + 12} c22 -6 22 24 0 18`;
  const port = (node, other, near) => {
    const place = near.toSorted((a, b) => a.x - b.x).indexOf(other) + 1;
    return node.x + (place / (near.length + 1) - 0.5) * node.width * 0.8;
  };
  let from = top;
  let path = `M${port(top, rest[0], top.below)} ${top.y + NODE.height} v6`;
  for (const node of rest) {
    const [start, end] = [port(from, node, from.below), port(node, from, node.above)];
    const bend = node.y - NODE.rise / 2;
    path += ` C${start} ${bend} ${end} ${bend} ${end} ${node.y - 6}`;
    path += node.table ? " v6" : ` v${NODE.height + 12}`;
    from = node;
  }
  return path;
}

function diagram(tables, onChoice) {
  const { nodes, rows, edges } = layered(tables);
  const { width, height } = arrange(rows);
  const lines = edges.map(({ parent, route }) => {
    const end = route[0] === parent ? "marker-start" : "marker-end";
    return drawn("path", { d: pathOf(route), [end]: "url(#arrow)" });
  });
  const choose = (chosen) => {
    boxes.forEach((group, n) => group.setAttribute("aria-pressed", nodes[n] === chosen));
    lines.forEach((line, n) => line.classList.toggle("near", edges[n].route.includes(chosen)));
    onChoice(chosen.table);
  };
  const boxes = nodes.map((node) => {
    const { x, y, table } = node;
    const group = drawn(
      "g",
      { role: "button", tabindex: 0, "aria-label": table.name },
      drawn("rect", { x: x - node.width / 2, y, width: node.width, height: NODE.height, rx: 7 }),
      drawn("text", { x, y: y + 18 }, node.text),
      drawn("text", { x, y: y + 33 }, counted(table.columns.length, "column")),
    );
    for (const type of ["click", "focus"]) group.addEventListener(type, () => choose(node));
    return group;
  });
  const links = (node) => node.above.length + node.below.length;
  choose(nodes.reduce((best, node) => (links(node) > links(best) ? node : best)));
  const tip = { id: "arrow", refX: 7, refY: 4, markerWidth: 8, markerHeight: 8 };
  const arrow = drawn(
    "marker",
    { ...tip, markerUnits: "userSpaceOnUse", orient: "auto-start-reverse" },
    drawn("path", { d: "M0 0.5 L7 4 L0 7.5z" }),
  );
  const about = { class: "diagram", role: "group", "aria-label": "Tables and their relations" };
  const viewBox = `0 0 ${width} ${height}`;
  const picture = drawn("svg", { ...about, width, viewBox }, arrow, ...lines, ...boxes);
  picture.style.minWidth = `${0.7 * width}px`; // it shrinks only while it can be read
  return picture;
}

