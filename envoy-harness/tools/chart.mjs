// Draws host CPU per operation, as a share of the official SDK's, from the benchmark's --json files.
//
//   node chart.mjs "JDK 17=a.json" "JDK 25=b.json" > docs/performance.svg
import { readFileSync } from "node:fs";

const CPU = "host cpu us/op";
const GOAL = 0.3;
const COLOURS = ["#1f6feb", "#e8890c", "#2da44e"];
const [LEFT, TOP, LONGEST_BAR, BAR] = [130, 62, 580, 10];

const series = process.argv.slice(2).map((argument, index) => {
  const [label, file] = argument.split(/=(.*)/);
  return { label, colour: COLOURS[index % COLOURS.length], results: JSON.parse(readFileSync(file, "utf8")) };
});
const workloads = Object.keys(series[0].results).filter((name) => CPU in series[0].results[name].java);
const shareOf = (results, name) => results[name].java[CPU] / results[name].peer[CPU];
const scale = LONGEST_BAR / Math.max(1, ...series.flatMap(({ results }) => workloads.map((name) => shareOf(results, name))));
const rowHeight = series.length * BAR + 8;
const bottom = TOP + workloads.length * rowHeight;

const escaped = (words) => words.replace(/[<&]/g, (c) => `&#${c.charCodeAt(0)};`);
const text = (x, y, words, more = "") => `<text x="${x}" y="${y}" ${more}>${escaped(words)}</text>`;
const rule = (share, words) => {
  const x = LEFT + Math.round(share * scale);
  return `<path d="M${x} ${TOP - 4}V${bottom}" stroke="#777" stroke-dasharray="4 3"/>${text(x, bottom + 15, words, 'text-anchor="middle"')}`;
};

function row(name, index) {
  const top = TOP + index * rowHeight;
  const bars = series.map(({ colour, results }, i) => {
    const share = shareOf(results, name);
    const [width, y] = [Math.round(share * scale), top + i * BAR];
    return `<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR - 1}" fill="${colour}"/>${text(LEFT + width + 4, y + BAR - 1, share.toFixed(2), 'font-size="10"')}`;
  });
  return text(LEFT - 8, top + rowHeight / 2, name, 'text-anchor="end"') + bars.join("");
}

console.log(
  [
    `<svg xmlns="http://www.w3.org/2000/svg" width="760" height="${bottom + 28}" font-family="sans-serif" font-size="12" fill="#222">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(LEFT, 22, "Host CPU per operation, as a share of the official SDK's (lower is better)", 'font-size="14" font-weight="bold"'),
    ...series.map(({ label, colour }, i) => `<rect x="${LEFT + i * 90}" y="34" width="10" height="10" fill="${colour}"/>${text(LEFT + i * 90 + 15, 43, label)}`),
    rule(GOAL, "goal"),
    rule(1, "official SDK"),
    ...workloads.map(row),
    "</svg>",
  ].join("\n"),
);
