using System;

namespace Wayfare
{
    /// <summary>Stands for one agent of one navigator, until the agent is removed.</summary>
    public readonly struct Agent : IEquatable<Agent>
    {
        /// <summary>A number to keep in a saved game, beside a snapshot. It is 0 for no agent.</summary>
        public readonly ulong Id;

        /// <summary>The agent that had this <see cref="Id"/>.</summary>
        public Agent(ulong id) => Id = id;

        /// <summary>Unique among the current agents, and small enough to index an array of yours.</summary>
        public int Index => (int)(uint)Id;

        /// <summary>Whether both are the same agent.</summary>
        public static bool operator ==(Agent a, Agent b) => a.Id == b.Id;
        /// <summary>Whether they are different agents.</summary>
        public static bool operator !=(Agent a, Agent b) => a.Id != b.Id;
        /// <inheritdoc/>
        public bool Equals(Agent other) => Id == other.Id;
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is Agent agent && Equals(agent);
        /// <inheritdoc/>
        public override int GetHashCode() => Index;
        /// <inheritdoc/>
        public override string ToString() => $"Agent {Index}";
    }

    /// <summary>The tiles on which a trip may end. An agent goes to whichever is cheapest to reach.</summary>
    public readonly struct Goal
    {
        readonly TileRect only;
        readonly TileRect[]? several;

        /// <summary>How far from its parts a trip may end.</summary>
        public double Range { get; }
        /// <summary>Whether it was made by <see cref="InSight"/>.</summary>
        public bool NeedsSight { get; }
        /// <summary>A copy of the tiles or the area that it was made from.</summary>
        public TileRect[] Parts() => (TileRect[]?)several?.Clone() ?? new[] { only };

        Goal(TileRect only, TileRect[]? several = null, double range = 0, bool needsSight = false) =>
            (this.only, this.several, Range, NeedsSight) = (only, several, range, needsSight);

        /// <summary>One tile.</summary>
        public static Goal Tile(Place tile) => new(tile);
        /// <summary>Any tile of a rectangle.</summary>
        public static Goal Area(TileRect area) => new(area);
        /// <summary>Any of several tiles.</summary>
        public static Goal AnyOf(params Place[] tiles) => new(default, Array.ConvertAll(tiles, tile => (TileRect)tile));

        /// <summary>All tiles up to so far from this goal in a straight line. 1.5 is next to it.</summary>
        public Goal Within(double range) => new(only, several, range);
        /// <summary>The same, but they need a clear line to it. The range is at most 100.</summary>
        public Goal InSight(double range = 100) => new(only, several, range, true);

        /// <summary>One tile.</summary>
        public static implicit operator Goal(Place tile) => Tile(tile);
        /// <summary>One tile on level 0.</summary>
        public static implicit operator Goal((int X, int Y) tile) => Tile(tile);
        /// <summary>One tile on any level.</summary>
        public static implicit operator Goal((int X, int Y, int Level) tile) => Tile(tile);

        internal NativeGoal ToNative(Copies copies) => new()
        {
            Parts = several == null ? copies.Of(only) : copies.Of<TileRect>(several),
            Range = Range,
            Sight = Native.Number(NeedsSight),
        };

        internal static Goal From(NativeGoal goal) => new(default, goal.Parts.ToArray(), goal.Range, goal.Sight != 0);
    }

    /// <summary>How a group stands. By default it keeps its shape, and faces its goal.</summary>
    public struct Formation
    {
        /// <summary>Its shape.</summary>
        public FormationShape Shape { get; set; }
        /// <summary>A direction of any length, such as (1, 0) for east.</summary>
        public (int X, int Y) Facing { get; set; }
        /// <summary>If not 0, how many stand in each row of a box.</summary>
        public int Abreast { get; set; }
        /// <summary>This agent's own place, from the middle of the group.</summary>
        public (int X, int Y)? Offset { get; set; }
    }

    /// <summary>What an agent is told to do. The default is to stop.</summary>
    public struct Order
    {
        /// <summary>Which of the other members count.</summary>
        public OrderType Type { get; set; }
        /// <summary>Where to go or wander.</summary>
        public Goal Goal { get; set; }
        /// <summary>Whether to go as near as it can to a goal that is cut off.</summary>
        public bool Nearest { get; set; }
        /// <summary>With this, all that begin the same order in one frame go as a group.</summary>
        public Formation? Group { get; set; }
        /// <summary>The one to follow.</summary>
        public Agent Leader { get; set; }
        /// <summary>Those to flee.</summary>
        public ReadOnlyMemory<Agent> Threats { get; set; }
        /// <summary>The stops of a patrol, or the places to flee.</summary>
        public ReadOnlyMemory<Place> Places { get; set; }
        /// <summary>The stop that a patrol is heading for.</summary>
        public int NextStop { get; set; }
        /// <summary>In tiles: how near to follow, or how far to flee.</summary>
        public double Distance { get; set; }
        /// <summary>Whether a follower needs only to see its leader.</summary>
        public bool Sight { get; set; }

        /// <summary>Go to a goal.</summary>
        public static Order Go(Goal goal, bool nearest = false) =>
            new() { Type = OrderType.Go, Goal = goal, Nearest = nearest };

        /// <summary>Go to a goal in a group.</summary>
        public static Order GoTogether(Goal goal, Formation formation = default, bool nearest = false) =>
            new() { Type = OrderType.Go, Goal = goal, Nearest = nearest, Group = formation };

        /// <summary>Stay near a leader with no wall between; or with sight, with a clear line to it.</summary>
        public static Order Follow(Agent leader, double within = 1, bool sight = false) =>
            new() { Type = OrderType.Follow, Leader = leader, Distance = within, Sight = sight };

        /// <summary>Walk a loop, skipping stops that cannot be reached.</summary>
        public static Order Patrol(ReadOnlyMemory<Place> stops, int firstStop = 0) =>
            new() { Type = OrderType.Patrol, Places = stops, NextStop = firstStop };

        /// <summary>Stand still, and never be pushed.</summary>
        public static Order Hold() => new() { Type = OrderType.Hold };

        /// <summary>Run from these agents and places whenever one is nearer than the distance.</summary>
        public static Order Flee(
            ReadOnlyMemory<Agent> threats, double distance, ReadOnlyMemory<Place> places = default) =>
            new() { Type = OrderType.Flee, Threats = threats, Distance = distance, Places = places };

        /// <summary>Stroll about a goal's tiles, and meanwhile keep a distance from any threats.</summary>
        public static Order Wander(Goal home, ReadOnlyMemory<Agent> threats = default, double distance = 0) =>
            new() { Type = OrderType.Wander, Goal = home, Threats = threats, Distance = distance };

        internal readonly NativeOrder ToNative(Copies copies)
        {
            Formation group = Group.GetValueOrDefault();
            return new NativeOrder
            {
                Type = Type,
                Nearest = Native.Number(Nearest),
                Goal = Goal.ToNative(copies),
                Agents = Type == OrderType.Follow ? copies.Of(Leader) : copies.Of(Threats.Span),
                Places = copies.Of(Places.Span),
                Distance = Distance,
                Sight = Native.Number(Sight),
                NextStop = NextStop,
                Together = Native.Number(Group.HasValue),
                Shape = group.Shape,
                FacingX = group.Facing.X,
                FacingY = group.Facing.Y,
                Abreast = group.Abreast,
                HasOffset = Native.Number(group.Offset.HasValue),
                OffsetX = group.Offset?.X ?? 0,
                OffsetY = group.Offset?.Y ?? 0,
            };
        }

        internal static Order From(NativeOrder order)
        {
            Agent[] agents = order.Agents.ToArray();
            bool follows = order.Type == OrderType.Follow;
            var group = new Formation
            {
                Shape = order.Shape,
                Facing = (order.FacingX, order.FacingY),
                Abreast = order.Abreast,
                Offset = order.HasOffset != 0 ? (order.OffsetX, order.OffsetY) : null,
            };
            return new Order
            {
                Type = order.Type,
                Goal = Goal.From(order.Goal),
                Nearest = order.Nearest != 0,
                Group = order.Together != 0 ? group : null,
                Leader = follows && agents.Length > 0 ? agents[0] : default,
                Threats = follows ? null : agents,
                Places = order.Places.ToArray(),
                NextStop = order.NextStop,
                Distance = order.Distance,
                Sight = order.Sight != 0,
            };
        }
    }

    /// <summary>Sends agents from an area to a goal, in waves. There are 60 ticks to a second.</summary>
    public sealed class Spawner
    {
        /// <summary>Each agent starts on a random open tile of it.</summary>
        public TileRect Area { get; set; }
        /// <summary>Where they go.</summary>
        public Goal To { get; set; }
        /// <summary>What they do after going there. These can name no agent.</summary>
        public Order[] Then { get; set; } = Array.Empty<Order>();
        /// <summary>The number of their kind.</summary>
        public int Kind { get; set; }
        /// <summary>The ticks from one wave to the next.</summary>
        public int Every { get; set; } = 60;
        /// <summary>The agents in each wave.</summary>
        public int Count { get; set; } = 1;
        /// <summary>The ticks since its last wave, at time 0.</summary>
        public int Offset { get; set; }
        /// <summary>Whether they leave at their last goal.</summary>
        public bool Leave { get; set; } = true;
        /// <summary>How many it sends in all. By default it never stops.</summary>
        public int? Total { get; set; }
        /// <summary>How many of that total it has sent.</summary>
        public int Sent { get; set; }
        /// <summary>From 0 to 0.5: the share by which their speeds differ from their kind's.</summary>
        public double SpeedSpread { get; set; }
        /// <summary>Varies the random tiles and speeds.</summary>
        public ulong Seed { get; set; }

        internal NativeSpawner ToNative(Copies copies)
        {
            var orders = new NativeOrder[Then.Length];
            for (int i = 0; i < orders.Length; ++i) orders[i] = Then[i].ToNative(copies);
            return new NativeSpawner
            {
                Area = Area, Kind = Kind, To = To.ToNative(copies), Then = copies.Of<NativeOrder>(orders),
                Every = Every, Count = Count, Offset = Offset, Leave = Native.Number(Leave), Total = Total ?? -1,
                Sent = Sent, SpeedSpread = SpeedSpread, Seed = Seed,
            };
        }

        internal static Spawner From(NativeSpawner one) => new()
        {
            Area = one.Area, Kind = one.Kind, To = Goal.From(one.To),
            Then = Array.ConvertAll(one.Then.ToArray(), Order.From), Every = one.Every, Count = one.Count,
            Offset = one.Offset, Leave = one.Leave != 0, Total = one.Total >= 0 ? one.Total : null, Sent = one.Sent,
            SpeedSpread = one.SpeedSpread, Seed = one.Seed,
        };
    }
}
