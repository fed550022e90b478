// Works out where the melee's figures stand. It knows nothing of the page.
//
// An area is {x, y, width, height} in pixels. A figure is {id, side, isRiding, isChevalier, knot}.
// A spot is the {x, y} of a figure's feet and its `size`, the pixels in one em of its drawing.

const ON_FOOT = { width: 2.5, height: 3.7, step: 1.45 };
const RIDING = { width: 3.8, height: 4.2, step: 2 };
const KNOT_GAP = 0.65;
const STAGGER = 0.32;
const SCATTER = 0.618;
const SHRINK = 0.96;
// Lanes are first filled only this far, so that a knot can grow without moving everyone.
const FIRST_FILL = 0.92;
const WORTH_GROWING = 1.25;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const mean = (numbers) => sum(numbers) / numbers.length;
const build = (figure) => (figure.isRiding ? RIDING : ON_FOOT);
const largest = (figures) => (figures.some((figure) => figure.isRiding) ? RIDING : ON_FOOT);

export function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return groups;
}

// Find the rows and columns in which some figures are largest. Rows overlap unless there are names
// between them.
function bestGrid(figures, area, { maxSize, label, isEachNamed }) {
  const { width, height } = largest(figures);
  const grids = figures.map((_, index) => {
    const columns = Math.ceil(figures.length / (index + 1));
    const rows = Math.ceil(figures.length / columns);
    const across = area.width / (width * (0.86 * columns + (rows > 1 ? 0.45 : 0.14)));
    const down = isEachNamed ? (area.height / rows - label) / height : (area.height - label) / (height * (0.72 * rows + 0.28));
    return { rows, columns, size: Math.max(1, Math.min(maxSize, across, down)) };
  });
  return grids.reduce((best, grid) => (grid.size > best.size * 1.04 ? grid : best));
}

// Stand figures in staggered rows, starting from the front row, where a name hides nobody. Each row
// starts at the right if `towards` is 1, or else at the left.
export function inRows(figures, area, limits, towards = -1) {
  if (!figures.length) return [];
  const { width, height } = largest(figures);
  const { rows, columns, size } = bestGrid(figures, area, limits);
  const shift = rows > 1 ? 0.35 : 0;
  const [spareX, spareY] = [area.width - width * size, area.height - limits.label - height * size];
  const stepX = Math.min(1.25 * width * size, spareX / (columns - 1 + shift || 1));
  const stepY = Math.min(height * size + limits.label, spareY / (rows - 1 || 1));
  return figures.map((figure, index) => {
    const [row, column] = [rows - 1 - Math.floor(index / columns), index % columns];
    const x = area.x + area.width / 2 - towards * stepX * (column + shift * (row % 2) - (columns - 1 + shift) / 2);
    const y = area.y + height * size + spareY / 2 + stepY * (row - (rows - 1) / 2);
    return [figure.id, { x, y, size }];
  });
}

// Draw up each side in its own half, at one size. A side that is alone takes the whole field, and the
// Chevalier stands before the knight whom he spares.
export function inRanks(figures, area, limits) {
  const chevalier = figures.find((figure) => figure.isChevalier);
  if (chevalier) {
    const placed = inRanks(figures.filter((figure) => figure !== chevalier), area, limits);
    const spared = figures.find((figure) => figure !== chevalier && figure.knot === chevalier.knot);
    const spot = new Map(placed).get(spared.id);
    const reach = (chevalier.side === "red" ? -0.5 : 0.5) * (RIDING.width + ON_FOOT.width);
    return [...placed, [chevalier.id, { ...spot, x: spot.x + reach * spot.size }]];
  }
  const sides = groupBy(figures, (figure) => figure.side);
  if (sides.size < 2) return inRows(figures, area, limits);
  const width = 0.47 * area.width;
  const [left, right] = [{ ...area, width }, { ...area, width, x: area.x + area.width - width }];
  const maxSize = Math.min(...[...sides.values()].map((side) => bestGrid(side, left, limits).size));
  return [
    ...inRows(sides.get("red"), left, { ...limits, maxSize }, 1),
    ...inRows(sides.get("blue"), right, { ...limits, maxSize }, -1),
  ];
}

// Shape a knot, in ems: the reds on the left and the blues on the right, each a step behind the last.
function shapeKnot(figures) {
  const members = [];
  for (const [side, file] of groupBy(figures, (figure) => figure.side)) {
    const way = side === "red" ? -1 : 1;
    let distance = 0;
    for (const [rank, figure] of file.entries()) {
      distance += rank ? Math.max(build(figure).step, build(file[rank - 1]).step) : build(figure).width / 2 + 0.05;
      const y = file.length > 1 ? (rank % 2 ? STAGGER : -STAGGER) : 0;
      members.push({ id: figure.id, x: way * distance, y, half: build(figure).width / 2 });
    }
  }
  const [left, right] = [Math.min(...members.map((m) => m.x - m.half)), Math.max(...members.map((m) => m.x + m.half))];
  for (const member of members) member.x -= (left + right) / 2;
  return { members, width: right - left + KNOT_GAP };
}

// Give each knot the lane with room that is nearest to where it was, or return null if one has none.
function fillLanes(knots, count, room, wantedLane) {
  const lanes = Array.from({ length: count }, (_, number) => ({ number, knots: [], used: 0 }));
  for (const knot of knots) {
    const cost = (lane) => wantedLane(knot, lane);
    const [lane] = lanes.filter(({ used }) => used + knot.width <= room).sort((a, b) => cost(a) - cost(b));
    if (!lane) return null;
    lane.knots.push(knot);
    lane.used += knot.width;
  }
  return lanes;
}

// Share the knots evenly among as many lanes as lets them be largest.
function dealLanes(knots, area, height, { maxSize, label }) {
  const widestFirst = [...knots].sort((a, b) => b.width - a.width);
  for (let size = maxSize; ; size *= SHRINK) {
    const count = Math.min(knots.length, Math.floor(area.height / (height * size + label)));
    const room = (FIRST_FILL * area.width) / size;
    const cost = (knot, lane) => lane.used / knot.width + Math.abs((lane.number + 0.5) / count - knot.y);
    const lanes = fillLanes(widestFirst, count, room, cost);
    if (lanes || size < 1) return { size, lanes: lanes ?? [] };
  }
}

function spreadEvenly(lane, room) {
  const gap = (room - lane.used) / lane.knots.length;
  let edge = (lane.number % 2 ? 0.7 : lane.knots.length > 1 ? 0.4 : 0.5) * gap;
  for (const knot of lane.knots) {
    knot.x = (edge + knot.width / 2) / room;
    edge += knot.width + gap;
  }
}

// Push a lane's knots apart, first to the right and then back from the right-hand edge.
function separate(lane, room) {
  let edge = 0;
  for (const knot of lane.knots) {
    knot.x = Math.max(knot.x, edge + knot.width / room / 2);
    edge = knot.x + knot.width / room / 2;
  }
  edge = 1;
  for (const knot of [...lane.knots].reverse()) {
    knot.x = Math.min(knot.x, edge - knot.width / room / 2);
    edge = knot.x - knot.width / room / 2;
  }
}

// Stand knots in lanes across the field. `last` is the `plan` that the call before returned, and
// `spots` are where everyone stood. Knots keep their places unless most of them are new.
export function inKnots(figures, area, limits, last, spots) {
  const knots = [...groupBy(figures, (figure) => figure.knot).values()].map((group, index) => {
    const homes = group.map(({ id }) => last?.homes.get(id)).filter(Boolean);
    const stood = group.map(({ id }) => spots.get(id)).filter(Boolean);
    const x = stood.length ? (mean(stood.map((spot) => spot.x)) - area.x) / area.width : (index * SCATTER) % 1;
    const y = stood.length ? (mean(stood.map((spot) => spot.y)) - area.y) / area.height : 0.5;
    const home = new Set(homes).size === 1 ? homes[0] : null;
    return { ...shapeKnot(group), home, x: home?.x ?? x, y: home?.y ?? y };
  });
  const height = largest(figures.filter((figure) => !figure.isChevalier)).height + (knots.some((knot) => knot.members.length > 2) ? STAGGER : 0);
  const dealt = dealLanes(knots, area, height, limits);
  const [old, fresh] = [knots.filter((knot) => knot.home), knots.filter((knot) => !knot.home)];
  const mayKeep = last && old.length >= fresh.length && dealt.size < WORTH_GROWING * last.size && last.height + STAGGER >= height;
  const distance = (knot, lane) => Math.abs((lane.number + 0.5) / last.count - knot.y);
  const kept = mayKeep && fillLanes([...old, ...fresh], last.count, area.width / last.size, distance);
  const { lanes, size } = kept ? { lanes: kept, size: last.size } : dealt;
  const plan = { size, height: kept ? last.height : height, count: lanes.length, homes: new Map() };
  const placed = [];
  for (const lane of lanes) {
    lane.knots.sort((a, b) => a.x - b.x);
    (kept ? separate : spreadEvenly)(lane, area.width / size);
    const spare = area.height / lanes.length - plan.height * size - limits.label;
    for (const [index, knot] of lane.knots.entries()) {
      const lift = kept && knot.home ? knot.home.lift : lane.knots.length > 1 ? (index % 2 ? 0.4 : -0.4) : 0;
      const home = { x: knot.x, y: (lane.number + 0.5) / lanes.length, lift };
      const feet = area.y + home.y * area.height + (plan.height * size - limits.label) / 2 + lift * spare;
      for (const { id, x, y } of knot.members) {
        plan.homes.set(id, home);
        placed.push([id, { x: area.x + home.x * area.width + x * size, y: feet + (y - STAGGER / 2) * size, size }]);
      }
    }
  }
  return { plan, placed };
}
