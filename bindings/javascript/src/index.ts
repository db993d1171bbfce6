export { Grid } from "./grid.js";
export type { Arrow, Change, Door, GridOptions, Layer, Link, Movement, Sight } from "./grid.js";
export { version, WayfareError } from "./module.js";
export { Navigator } from "./navigator.js";
export type { Body, Checkpoint } from "./navigator.js";
export { Goal, Order } from "./orders.js";
export type { Agent, Agents, Formation } from "./orders.js";
export { WorldScale } from "./places.js";
export type { Line, Place, Places, Point, Rect } from "./places.js";
export {
  bestOrder,
  connect,
  placesCutOff,
  routeCosts,
  RouteCostSearch,
  tilesWithin,
} from "./questions.js";
export type { Network, ReachedTile } from "./questions.js";
export type {
  AgentEvent,
  AgentState,
  AgentStatus,
  Counts,
  Holdup,
  Outcome,
  Queue,
} from "./reports.js";
export { findPath, FlowField, priceSteps, promiseOf, Scheduler, Search, smooth } from "./routes.js";
export type {
  Algorithm,
  Goals,
  Route,
  RouteOptions,
  SearchOptions,
  Smoothing,
  Ticket,
} from "./routes.js";
export type { Settings } from "./settings.js";
export type { Afterwards, Spawner, SpawnOptions } from "./spawning.js";
