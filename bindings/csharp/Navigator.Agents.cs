// A navigator's agents. Each call that a game makes in every frame also takes a span of them.

using System;
using static Wayfare.Native;

namespace Wayfare
{
    public sealed partial class Navigator
    {
        readonly ListBuffer<Agent> listed = new(), inArea = new(), nearby = new(), candidates = new();
        readonly ListBuffer<Position> routePoints = new();
        readonly ListBuffer<Place> routeTiles = new();

        /// <summary>Adds an agent with no order. Its speed is in cost units a second. At 0, it is driven.</summary>
        public Agent Add(Place at, double speed = 1, int kind = 0) =>
            Value(wayfare_agent_add(Handle, kind, at, speed, out Agent agent), agent);

        /// <summary>Removes an agent. Agents that were following it stop.</summary>
        public void Remove(Agent agent) => Check(wayfare_agent_remove(Handle, agent.Id));

        /// <summary>Whether an agent is still there.</summary>
        public bool Contains(Agent agent) => Truth(wayfare_navigator_contains(Handle, agent.Id, out int found), found);

        /// <summary>Whether an agent could be added on exactly this tile now.</summary>
        public bool HasRoom(Place tile, int kind = 0) =>
            Truth(wayfare_navigator_has_room(Handle, kind, tile, out int hasRoom), hasRoom);

        /// <summary>Keeps a number of your own with an agent, which its status gives back.</summary>
        public void SetTag(Agent agent, ulong tag) => Check(wayfare_agent_set_tag(Handle, agent.Id, tag));

        /// <summary>All of them, oldest first.</summary>
        public ReadOnlySpan<Agent> Agents()
        {
            do Check(wayfare_navigator_agents(Handle, ref listed.First, listed.Capacity, out listed.Count));
            while (listed.Grew());
            return listed.Span;
        }

        /// <summary>Those whose tile is in an area.</summary>
        public ReadOnlySpan<Agent> AgentsIn(TileRect area)
        {
            do Check(wayfare_navigator_agents_in(Handle, area, ref inArea.First, inArea.Capacity, out inArea.Count));
            while (inArea.Grew());
            return inArea.Span;
        }

        /// <summary>Those within a straight distance on the same level, nearest first.</summary>
        public ReadOnlySpan<Agent> AgentsNear(Position place, double distance) => AgentsNear(place, distance, nearby);

        /// <summary>The nearest on the same level, of those that suit.</summary>
        public Agent? NearestAgent(Position place, Predicate<Agent>? suits = null)
        {
            if (suits == null)
            {
                Check(wayfare_navigator_nearest_agent(Handle, place, IntPtr.Zero, IntPtr.Zero, out Agent nearest));
                return nearest.Id != 0 ? nearest : null;
            }
            foreach (Agent agent in AgentsNear(place, double.PositiveInfinity, candidates))
            {
                if (suits(agent)) return agent;
            }
            return null;
        }

        /// <summary>Gives an order, in place of all that the agent had.</summary>
        public void Give(Agent agent, in Order order) => Give(stackalloc[] { agent }, order);

        /// <summary>Gives each of several the same order.</summary>
        public void Give(ReadOnlySpan<Agent> agents, in Order order)
        {
            using var copies = new Copies();
            Check(wayfare_navigator_give(Handle, agents.First(), agents.Count(), order.ToNative(copies)));
        }

        /// <summary>Gives an order to begin when the agent has finished those that it has.</summary>
        public void Queue(Agent agent, in Order order) => Queue(stackalloc[] { agent }, order);

        /// <summary>Queues the same order for each of several.</summary>
        public void Queue(ReadOnlySpan<Agent> agents, in Order order)
        {
            using var copies = new Copies();
            Check(wayfare_navigator_queue(Handle, agents.First(), agents.Count(), order.ToNative(copies)));
        }

        /// <summary>Short for giving <see cref="Order.Go"/>.</summary>
        public void Send(Agent agent, Goal goal, bool nearest = false) => Give(agent, Order.Go(goal, nearest));

        /// <summary>Sends each agent to a tile of its own.</summary>
        public void SendEach(ReadOnlySpan<Agent> agents, ReadOnlySpan<Place> goals, bool nearest = false) =>
            Check(wayfare_navigator_send(
                Handle, agents.First(), agents.Count(), goals.OneForEach(agents), Number(nearest)));

        /// <summary>Short for giving <see cref="Order.Follow"/>.</summary>
        public void Follow(Agent agent, Agent leader, double within = 1) => Give(agent, Order.Follow(leader, within));
        /// <summary>Short for giving <see cref="Order.Patrol"/>.</summary>
        public void Patrol(Agent agent, params Place[] stops) => Give(agent, Order.Patrol(stops));
        /// <summary>Ends an agent's orders. It finishes the step that it is taking.</summary>
        public void Stop(Agent agent) => Give(agent, default);
        /// <summary>Like <see cref="Stop"/>, but it is never pushed until its next order.</summary>
        public void Hold(Agent agent) => Give(agent, Order.Hold());

        /// <summary>The present order, and then the queue.</summary>
        public Order[] Orders(Agent agent)
        {
            var all = new ListBuffer<NativeOrder>();
            do Check(wayfare_agent_orders(Handle, agent.Id, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return Copied(all.Convert(Order.From));
        }

        /// <summary>Has an agent plan its route again, ahead of other agents.</summary>
        public void Replan(Agent agent) => Check(wayfare_agent_replan(Handle, agent.Id));

        /// <summary>Changes an agent's speed at once.</summary>
        public void SetSpeed(Agent agent, double speed) => Check(wayfare_navigator_set_speeds(Handle, agent, 1, speed));

        /// <summary>Gives each agent a speed of its own.</summary>
        public void SetSpeeds(ReadOnlySpan<Agent> agents, ReadOnlySpan<double> speeds) =>
            Check(wayfare_navigator_set_speeds(Handle, agents.First(), agents.Count(), speeds.OneForEach(agents)));

        /// <summary>A paused agent keeps its room, its order and its progress.</summary>
        public void SetPaused(Agent agent, bool paused) =>
            Check(wayfare_agent_set_paused(Handle, agent.Id, Number(paused)));

        /// <summary>Your game moves a driven agent, and says where it is with <see cref="Report"/>.</summary>
        public void SetDriven(Agent agent, bool driven) =>
            Check(wayfare_agent_set_driven(Handle, agent.Id, Number(driven)));

        /// <summary>Where to draw an agent, with its state.</summary>
        public Position Position(Agent agent)
        {
            Position at = default;
            return Value(wayfare_navigator_positions(Handle, agent, 1, ref at), at);
        }

        /// <summary>Writes where to draw each agent, with its state.</summary>
        public void Positions(ReadOnlySpan<Agent> agents, Span<Position> positions) =>
            Check(wayfare_navigator_positions(
                Handle, agents.First(), agents.Count(), ref positions.RoomFor(agents.Length)));

        /// <summary>Writes each agent's velocity and facing.</summary>
        public void Motions(ReadOnlySpan<Agent> agents, Span<AgentMotion> motions) =>
            Check(wayfare_navigator_motions(
                Handle, agents.First(), agents.Count(), ref motions.RoomFor(agents.Length)));

        /// <summary>Everything about an agent except its route.</summary>
        public AgentStatus Status(Agent agent)
        {
            AgentStatus status = default;
            return Value(wayfare_navigator_statuses(Handle, agent, 1, SizeOf<AgentStatus>(), ref status), status);
        }

        /// <summary>Writes each agent's status.</summary>
        public void Statuses(ReadOnlySpan<Agent> agents, Span<AgentStatus> statuses) =>
            Check(wayfare_navigator_statuses(
                Handle, agents.First(), agents.Count(), SizeOf<AgentStatus>(), ref statuses.RoomFor(agents.Length)));

        /// <summary>The line that an agent will walk from where it is. It is empty if it has no route.</summary>
        public ReadOnlySpan<Position> Route(Agent agent, out double cost)
        {
            do Check(wayfare_agent_route(
                Handle, agent.Id, out cost, ref routePoints.First, routePoints.Capacity, out routePoints.Count));
            while (routePoints.Grew());
            return routePoints.Span;
        }

        /// <summary>The tiles of that route.</summary>
        public ReadOnlySpan<Place> RouteTiles(Agent agent)
        {
            do Check(wayfare_agent_route_tiles(
                Handle, agent.Id, ref routeTiles.First, routeTiles.Capacity, out routeTiles.Count));
            while (routeTiles.Grew());
            return routeTiles.Span;
        }

        /// <summary>Moves an agent, and returns where it has landed. A position in a wall is ignored.</summary>
        public Position Report(Agent agent, Position at)
        {
            Position landed = default;
            return Value(wayfare_navigator_report(Handle, agent, 1, at, ref landed), landed);
        }

        /// <summary>Moves each agent, and overwrites each position with where it has landed.</summary>
        public void ReportEach(ReadOnlySpan<Agent> agents, Span<Position> positions)
        {
            ref Position first = ref ((ReadOnlySpan<Position>)positions).OneForEach(agents);
            Check(wayfare_navigator_report(Handle, agents.First(), agents.Count(), first, ref first));
        }

        /// <summary>The position to steer an agent towards. With no route, it is the agent's own.</summary>
        public Position NextWaypoint(Agent agent)
        {
            Position next = default;
            return Value(wayfare_navigator_next_waypoints(Handle, agent, 1, ref next), next);
        }

        /// <summary>Writes each agent's next waypoint.</summary>
        public void NextWaypoints(ReadOnlySpan<Agent> agents, Span<Position> waypoints) =>
            Check(wayfare_navigator_next_waypoints(
                Handle, agents.First(), agents.Count(), ref waypoints.RoomFor(agents.Length)));

        /// <summary>The nearest velocity with which a driven agent touches nothing for a tenth of a second.</summary>
        public Vector2D SafeVelocity(Agent agent, Vector2D wanted)
        {
            Vector2D safe = default;
            return Value(wayfare_navigator_safe_velocities(Handle, agent, 1, wanted, ref safe), safe);
        }

        /// <summary>Overwrites the velocity that each agent wants with its safe one.</summary>
        public void SafeVelocities(ReadOnlySpan<Agent> agents, Span<Vector2D> velocities)
        {
            ref Vector2D first = ref ((ReadOnlySpan<Vector2D>)velocities).OneForEach(agents);
            Check(wayfare_navigator_safe_velocities(Handle, agents.First(), agents.Count(), first, ref first));
        }

        ReadOnlySpan<Agent> AgentsNear(Position place, double distance, ListBuffer<Agent> all)
        {
            do Check(wayfare_navigator_agents_near(
                Handle, place, distance, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return all.Span;
        }
    }
}
