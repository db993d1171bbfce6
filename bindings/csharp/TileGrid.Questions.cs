// What you can ask of a grid. A cost is infinity where there is no route.

using System;
using static Wayfare.Native;

namespace Wayfare
{
    public sealed partial class TileGrid
    {
        /// <summary>Finds one route at once. For many, a <see cref="Search"/> is faster.</summary>
        public Route FindPath(Place from, Place to, RouteOptions? options = null, Route? into = null)
        {
            Check(wayfare_route_find(Handle, from, to, RouteOptions.ToNative(options), out ulong route));
            return Route.Take(route, into);
        }

        /// <summary>How many times the best a route may cost: 1 is exact. Throws if the options cannot work.</summary>
        public double PromiseOf(RouteOptions options) =>
            Value(wayfare_route_promise(Handle, RouteOptions.ToNative(options), out double bound), bound);

        /// <summary>Whether a route leads from one tile to the other. It takes no search.</summary>
        public bool Connected(Place from, Place to) =>
            Truth(wayfare_grid_connected(Handle, from, to, out int connected), connected);

        /// <summary>The cost of a stored path now, or infinity if it cannot be walked.</summary>
        public double PriceSteps(ReadOnlySpan<Place> path) =>
            Value(wayfare_price_steps(Handle, path.First(), path.Count(), out double cost), cost);

        /// <summary>Shapes a walkable path. The span is valid until this thread's next call of this.</summary>
        public ReadOnlySpan<Position> Smooth(ReadOnlySpan<Place> path, Smoothing smoothing, out double cost)
        {
            var all = ListBuffer<Position>.Shared;
            do Check(wayfare_smooth(
                Handle, path.First(), path.Count(), smoothing, out cost, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return all.Span;
        }

        /// <summary>Writes the cost from each start to each goal, with a row for each start.</summary>
        public void RouteCosts(ReadOnlySpan<Place> from, ReadOnlySpan<Place> to, Span<double> costs) =>
            Check(wayfare_route_costs(
                Handle, from.First(), from.Count(), to.First(), to.Count(),
                ref costs.RoomFor((long)from.Length * to.Length)));

        /// <summary>
        /// The starts that a new wall would cut off from every goal. The span is valid until this thread's next call of
        /// this.
        /// </summary>
        public ReadOnlySpan<Place> PlacesCutOff(
            ReadOnlySpan<TileRect> wall, ReadOnlySpan<Place> from, ReadOnlySpan<Place> to)
        {
            var all = ListBuffer<Place>.Shared;
            do Check(wayfare_places_cut_off(
                Handle, wall.First(), wall.Count(), from.First(), from.Count(), to.First(), to.Count(),
                ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return all.Span;
        }

        /// <summary>
        /// The tiles that can be reached for at most so much, cheapest first. The span is valid until this thread's
        /// next call of this.
        /// </summary>
        public ReadOnlySpan<ReachedTile> TilesWithin(Place from, double maxCost)
        {
            var all = ListBuffer<ReachedTile>.Shared;
            do Check(wayfare_tiles_within(Handle, from, maxCost, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return all.Span;
        }

        /// <summary>Reorders up to 256 stops to make a trip cheapest.</summary>
        public void BestOrder(Place from, Span<Place> stops, Place to) =>
            Check(wayfare_best_order(Handle, from, to, ref stops.RoomFor(0), (nuint)stops.Length));

        /// <summary>The steps of a cheap network of roads that joins some places.</summary>
        public Edge[] Connect(ReadOnlySpan<Place> places, out double cost)
        {
            var all = ListBuffer<Edge>.Shared;
            do Check(wayfare_connect(
                Handle, places.First(), places.Count(), out cost, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return all.Span.ToArray();
        }
    }
}
