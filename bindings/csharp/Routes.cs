// Routes with no agent. A limit on work is in units of about one expansion of A*.

using System;
using static Wayfare.Native;

namespace Wayfare
{
    /// <summary>How to search. By default a route is the best, by A*.</summary>
    public sealed class RouteOptions
    {
        /// <summary>The algorithm.</summary>
        public Algorithm Algorithm { get; set; }
        /// <summary>Its estimate.</summary>
        public Heuristic Heuristic { get; set; }
        /// <summary>From 0 to 1000. Above 1, searches are faster and routes are worse.</summary>
        public double Weight { get; set; } = 1;
        /// <summary>Whether the weight fades to 1 near the goal.</summary>
        public Weighting Weighting { get; set; }
        /// <summary>Expands tiles in a textbook's order, which is slower.</summary>
        public bool StrictOrder { get; set; }
        /// <summary>With no goal in reach, go as near as possible. The status is then <c>Partial</c>.</summary>
        public bool Nearest { get; set; }
        /// <summary>Give up with <c>LimitReached</c> after so many expansions.</summary>
        public long MaxExpansions { get; set; } = long.MaxValue;

        static readonly RouteOptions usual = new();

        internal static NativeRouteOptions ToNative(RouteOptions? given)
        {
            given ??= usual;
            return new NativeRouteOptions
            {
                Size = (uint)SizeOf<NativeRouteOptions>(), Algorithm = given.Algorithm, Heuristic = given.Heuristic,
                Nearest = Number(given.Nearest), Weight = given.Weight, Weighting = given.Weighting,
                StrictOrder = Number(given.StrictOrder), MaxExpansions = given.MaxExpansions,
            };
        }
    }

    /// <summary>The answer to a search. Pass an old one as <c>into</c> to have it overwritten.</summary>
    public sealed class Route
    {
        readonly ListBuffer<Place> path = new();

        /// <summary>How the search ended.</summary>
        public RouteStatus Status { get; private set; } = RouteStatus.Cancelled;
        /// <summary>Both ends, and every tile between them.</summary>
        public ReadOnlySpan<Place> Path => path.Span;
        /// <summary>Infinity if there is no path.</summary>
        public double Cost { get; private set; } = double.PositiveInfinity;
        /// <summary>How many nodes were expanded.</summary>
        public long Expanded { get; private set; }
        /// <summary>The algorithm that really ran.</summary>
        public Algorithm Algorithm { get; private set; }

        /// <summary>Copies a native route, and destroys it.</summary>
        internal static Route Take(ulong handle, Route? into)
        {
            Route route = into ?? new Route();
            ListBuffer<Place> all = route.path;
            do Check(wayfare_route_tiles(handle, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            Check(wayfare_route_outcome(handle, out RouteStatus status, out double cost));
            Check(wayfare_route_effort(handle, out Algorithm algorithm, out long expanded));
            Check(wayfare_route_destroy(handle));
            (route.Status, route.Algorithm, route.Expanded) = (status, algorithm, expanded);
            route.Cost = all.Count > 0 ? cost : double.PositiveInfinity;
            return route;
        }
    }

    /// <summary>A search that reuses its memory, keeps its guides, and can be spread over frames.</summary>
    public sealed class Search : NativeObject
    {
        /// <summary>A search of this grid, which you may edit between calls.</summary>
        public Search(TileGrid grid, RouteOptions? options = null)
        {
            grid.Check(wayfare_search_create(grid.Handle, RouteOptions.ToNative(options), out ulong search));
            Own(search);
        }

        private protected override void Destroy(ulong old) => wayfare_search_destroy(old);

        /// <summary>Builds or repairs the guides of blocks or sectors, and returns whether they are ready.</summary>
        public bool Prepare(long work = long.MaxValue) =>
            Truth(wayfare_search_prepare(Handle, work, out int ready), ready);

        /// <summary>Starts again.</summary>
        public void Start(Place from, Place to) => Check(wayfare_search_start(Handle, from, to, 1));

        /// <summary>Starts again, for the cheapest of several goals.</summary>
        public void Start(Place from, ReadOnlySpan<Place> goals) =>
            Check(wayfare_search_start(Handle, from, goals.First(), goals.Count()));

        /// <summary>Starts again, keeping the parts of a path that can still be walked.</summary>
        public void Mend(Place from, Place to, ReadOnlySpan<Place> path) =>
            Check(wayfare_search_mend(Handle, from, to, path.First(), path.Count()));

        /// <summary>Searches with about so much work, and returns whether it is done.</summary>
        public bool Advance(long work = long.MaxValue) =>
            Truth(wayfare_search_advance(Handle, work, out int done), done);

        /// <summary>The answer, once it is done.</summary>
        public Route Result(Route? into = null) =>
            Route.Take(Value(wayfare_search_result(Handle, out ulong route), route), into);

        /// <summary>Finds at once the route that visits two or more stops in turn.</summary>
        public Route RouteVia(ReadOnlySpan<Place> stops, Route? into = null) =>
            Route.Take(Value(wayfare_search_route_via(
                Handle, stops.First(), stops.Count(), out ulong route), route), into);
    }

    /// <summary>Stands for one request to a <see cref="Scheduler"/>.</summary>
    public enum Ticket : ulong { }

    /// <summary>Answers many requests for routes, within a budget for each frame.</summary>
    public sealed class Scheduler : NativeObject
    {
        readonly ListBuffer<Ticket> answered = new();

        /// <summary>0 threads means one for each core. No answer depends on them.</summary>
        public Scheduler(TileGrid grid, int threads = 1)
        {
            grid.Check(wayfare_scheduler_create(grid.Handle, threads, out ulong scheduler));
            Own(scheduler);
        }

        private protected override void Destroy(ulong old) => wayfare_scheduler_destroy(old);

        /// <summary>Queues a request.</summary>
        public Ticket Request(Place from, Place to, RouteOptions? options = null,
        Priority priority = Priority.Normal) =>
            Request(from, stackalloc[] { to }, options, priority);

        /// <summary>Queues a request for the cheapest of several goals.</summary>
        public Ticket Request(
            Place from, ReadOnlySpan<Place> goals, RouteOptions? options = null, Priority priority = Priority.Normal) =>
            Value(
                wayfare_scheduler_request(
                    Handle, from, goals.First(), goals.Count(), RouteOptions.ToNative(options), priority,
                    out Ticket ticket),
                ticket);

        /// <summary>Spends about so much work, and returns how many requests have no answer yet.</summary>
        public int Advance(long work) =>
            (int)Value(wayfare_scheduler_advance(Handle, work, out nuint pending), pending);

        /// <summary>
        /// The requests that the last advance answered. The span is valid until the next call of this.
        /// </summary>
        public ReadOnlySpan<Ticket> Answered()
        {
            do Check(wayfare_scheduler_answered(Handle, ref answered.First, answered.Capacity, out answered.Count));
            while (answered.Grew());
            return answered.Span;
        }

        /// <summary>A request's answer, once; or null if it is not ready.</summary>
        public Route? Take(Ticket ticket, Route? into = null) =>
            Value(wayfare_scheduler_take(Handle, ticket, out ulong route), route) != 0 ? Route.Take(route, into) : null;

        /// <summary>Discards a request or its answer.</summary>
        public void Cancel(Ticket ticket) => Check(wayfare_scheduler_cancel(Handle, ticket));
    }

    /// <summary>The best step towards one goal from every tile. It repairs itself after edits.</summary>
    public sealed class FlowField : NativeObject
    {
        /// <summary>A field that has done no work yet.</summary>
        public FlowField(TileGrid grid, Goal goal)
        {
            using var copies = new Copies();
            grid.Check(wayfare_field_create(grid.Handle, goal.ToNative(copies), out ulong field));
            Own(field);
        }

        private protected override void Destroy(ulong old) => wayfare_field_destroy(old);

        /// <summary>Grows or repairs it, and returns whether it is ready.</summary>
        public bool Advance(long work = long.MaxValue) =>
            Truth(wayfare_field_advance(Handle, work, out int ready), ready);

        /// <summary>The next tile from this one, and the cost to the goal.</summary>
        public FieldStep Step(Place tile)
        {
            FieldStep step = default;
            Check(wayfare_field_steps(Handle, tile, 1, ref step));
            return step;
        }

        /// <summary>The same for many tiles.</summary>
        public void Steps(ReadOnlySpan<Place> tiles, Span<FieldStep> steps) =>
            Check(wayfare_field_steps(Handle, tiles.First(), tiles.Count(), ref steps.RoomFor(tiles.Length)));
    }

    /// <summary>A <see cref="TileGrid.RouteCosts"/> that is spread over frames.</summary>
    public sealed class RouteCostSearch : NativeObject
    {
        readonly ListBuffer<double> costs = new();

        /// <summary>A search that has done no work yet.</summary>
        public RouteCostSearch(TileGrid grid, ReadOnlySpan<Place> from, ReadOnlySpan<Place> to)
        {
            grid.Check(wayfare_cost_search_create(
                grid.Handle, from.First(), from.Count(), to.First(), to.Count(), out ulong search));
            Own(search);
        }

        private protected override void Destroy(ulong old) => wayfare_cost_search_destroy(old);

        /// <summary>Searches with about so much work, and returns whether it is done.</summary>
        public bool Advance(long work = long.MaxValue) =>
            Truth(wayfare_cost_search_advance(Handle, work, out int done), done);

        /// <summary>A row for each start. Until it is done, a cost of infinity may be not yet known.</summary>
        public ReadOnlySpan<double> Result()
        {
            do Check(wayfare_cost_search_result(Handle, ref costs.First, costs.Capacity, out costs.Count));
            while (costs.Grew());
            return costs.Span;
        }
    }
}
