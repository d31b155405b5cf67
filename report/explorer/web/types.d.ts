/** What Python sends to the page. `report/explorer/answers.py` makes each of these. */

/** A node is named by its position in the graph, except in the page's address. */
export type NodeId = number;

export interface Node {
  label: string;
  pagerank: number;
  cheirank: number;
  /** The ranks K and K*, from 1. */
  rank: number;
  rankStar: number;
  /** One value for each of `About.attributes`, or null where it is missing. */
  attributes: (string | number | null)[];
}

/** Each live answer describes the nodes that it names. A saved page lists them all once. */
export interface Answer {
  described?: Record<NodeId, Node>;
}

/** The `values` of groups are in order of size, the largest first. */
export type Attribute =
  | { name: string; kind: "groups"; values: string[] }
  | { name: string; kind: "number"; least: number; most: number }
  | { name: string; kind: "text" };

export interface Settings {
  /** The walk's mean length. */
  k: number;
  /** Whether the walk runs against the links, on G*. */
  reversed: boolean;
  /** How many nodes a map shows. */
  count: number;
}

export interface About extends Answer {
  title: string;
  nodeCount: number;
  linkCount: number;
  start: NodeId;
  settings: Settings;
  mostNodes: number;
  attributes: Attribute[];
  /** The attribute that colours the nodes at first. */
  colourBy: string | null;
  /** Whether labels are Go plaquettes, such as ".X./.*O/~~~", to be drawn as little boards. */
  boards: boolean;
  /** A saved page says here which views it holds. It may also hold a credit. */
  note: string;
}

/** `search`, with the parameter `text`: the best matches first. */
export interface Matches extends Answer {
  nodes: NodeId[];
}

/** `view`, with the parameters `node` (a label), `k`, `reversed` (0 or 1) and `count`. */
export interface View extends Answer {
  /** The centre is first. */
  nodes: NodeId[];
  x: number[];
  y: number[];
  /** The share of the variance on each axis. */
  explained: [number, number];
  /** The strongest links, in the graph's own direction, as places in `nodes`. */
  sources: number[];
  targets: number[];
  /** The places in `sources` of the links that are shortcuts. */
  shortcuts: number[];
  /** Nodes with their distances, or with their links' weights. They need not be on the map. */
  nearest: [NodeId, number][];
  incoming: [NodeId, number][];
  outgoing: [NodeId, number][];
  /** Says why the map is small or partial, as for a leaf. It is empty otherwise. */
  message: string;
}

/** `plane`: the K-K* plane, on logarithmic axes from 1 to the number of nodes. */
export interface Plane extends Answer {
  /** All the nodes of a small graph, or the leaders of a large one. */
  nodes: NodeId[];
  /** For a large graph, the number of nodes in each cell, as [row for K*][column for K]. */
  density: number[][] | null;
}

/** `spectrum`, with the parameter `reversed`. */
export interface Spectrum extends Answer {
  values: { real: number; imag: number; carriers: [NodeId, number][] }[];
  /** Eigenvalues of a smaller modulus than this were not computed. */
  floor: number;
  message: string;
}

/** `reduced`, with the parameter `nodes`: ids joined by commas. Only a server answers it. */
export interface Reduced extends Answer {
  nodes: NodeId[];
  /** Each is row to column. */
  total: number[][];
  direct: number[][];
  /** Where the graph has a link. Teleportation makes every entry of `direct` positive. */
  linked: boolean[][];
  /** The strongest hidden links: places in `nodes`, and the entry of the indirect part. */
  hidden: [number, number, number][];
  message: string;
}

/** The content of the element with the id "saved", which only a saved page has. */
export interface Saved {
  about: About;
  described: Record<NodeId, Node>;
  /** The views at `about.settings`, and those of G* if the page holds them. */
  views: Record<NodeId, View>;
  reversedViews: Record<NodeId, View> | null;
  plane: Plane;
  spectrum: Spectrum;
  reversedSpectrum: Spectrum | null;
}

/** What the side panels get from the rest of the page. */
export interface Context {
  about: About;
  isLive: boolean;
  /** Rejects with an Error whose message is for the user. */
  ask(question: "plane"): Promise<Plane>;
  ask(question: "spectrum", parameters: { reversed: 0 | 1 }): Promise<Spectrum>;
  ask(question: "reduced", parameters: { nodes: string }): Promise<Reduced>;
  /** Describes a node that some answer has named. */
  node(id: NodeId): Node;
  /** The CSS colour of a node, by the chosen attribute. */
  colour(id: NodeId): string;
  /** A button that shows a node's label or board, and moves the centre there. */
  nodeButton(id: NodeId): HTMLElement;
  moveTo(id: NodeId): void;
  /** Sets the nodes that the user has chosen, which every panel marks. */
  select(ids: NodeId[]): void;
  /** Lights up some nodes in every panel, such as an eigenvector's carriers. */
  highlight(ids: NodeId[]): void;
}

export interface State {
  view: View | null;
  settings: Settings;
  selected: NodeId[];
  highlighted: NodeId[];
}

/** A panel fills its element, and is told of every change of the state or of the colours. */
export type Panel = (element: HTMLElement, context: Context) => (state: State) => void;
