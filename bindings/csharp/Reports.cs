// What the library reports. Each struct lies in memory just as its twin in C does, and C fills it in.

#pragma warning disable CS0169, CS0649

namespace Wayfare
{
    /// <summary>How an agent is moving.</summary>
    public readonly struct AgentMotion
    {
        /// <summary>In tiles a second.</summary>
        public readonly Vector2D Velocity;
        /// <summary>Of length 1, or 0,0 if the agent faces no way yet.</summary>
        public readonly Vector2D Facing;
    }

    /// <summary>An agent at one moment.</summary>
    public readonly struct AgentStatus
    {
        /// <summary>Where it is, without the offset that keeps agents apart.</summary>
        public readonly Position Location;
        /// <summary>Its velocity and its facing.</summary>
        public readonly AgentMotion Motion;
        /// <summary>In cost units a second.</summary>
        public readonly double Speed;
        /// <summary>For all that it has walked.</summary>
        public readonly double CostPaid;
        /// <summary>What <see cref="Navigator.SetTag"/> last said.</summary>
        public readonly ulong Tag;
        /// <summary>The tile that it is in.</summary>
        public readonly Place Tile;
        /// <summary>Of several goals, the first, or the one that it has reached.</summary>
        public readonly Place Goal;
        readonly Place breaks;
        /// <summary>The number of its kind.</summary>
        public readonly int Kind;
        /// <summary>What else is true of it.</summary>
        public readonly AgentFlags Flags;
        /// <summary>What its present order is.</summary>
        public readonly OrderType Order;
        /// <summary>How many come after that.</summary>
        public readonly int OrdersQueued;
        /// <summary>The stop that a patrol is heading for.</summary>
        public readonly int Stop;
        /// <summary>How its trip has ended.</summary>
        public readonly Outcome Outcome;
        /// <summary>The part of the goal that it has arrived at, or nearest to.</summary>
        public readonly int GoalIndex;

        /// <summary>What it is doing.</summary>
        public AgentState State => Location.State;
        /// <summary>The wall that it is breaking, or the door that it is opening.</summary>
        public Place? Breaks => Has(AgentFlags.Breaking) ? breaks : null;
        /// <summary>Whether any of these flags is set.</summary>
        public bool Has(AgentFlags flags) => (Flags & flags) != 0;
    }

    /// <summary>Something that happened to an agent.</summary>
    public readonly struct AgentEvent
    {
        /// <summary>It may have been removed since.</summary>
        public readonly Agent Agent;
        /// <summary>What happened.</summary>
        public readonly AgentEventType Type;
        /// <summary>For <c>Breaking</c> and <c>Broke</c>.</summary>
        public readonly Place Tile;
        /// <summary>For <c>Arrived</c>.</summary>
        public readonly Outcome Outcome;
        /// <summary>For <c>Arrived</c>: the part of the goal that it is at, or nearest to.</summary>
        public readonly int GoalIndex;
        /// <summary>For <c>SetOff</c> and <c>Unblocked</c>, in seconds.</summary>
        public readonly double Waited;
        /// <summary>For <c>Planned</c> and <c>Replanned</c>.</summary>
        public readonly Plan Plan;
    }

    /// <summary>One plan that was made for an agent.</summary>
    public readonly struct Plan
    {
        /// <summary>From where it starts to its end.</summary>
        public readonly double Cost;
        /// <summary>How many nodes its search expanded.</summary>
        public readonly long Expanded;
        /// <summary>Why it was made.</summary>
        public readonly PlanReason Reason;
        /// <summary>What made it.</summary>
        public readonly Algorithm Algorithm;
    }

    /// <summary>A navigator's clock, and its numbers of agents.</summary>
    public readonly struct Counts
    {
        /// <summary>The total time of all frames so far.</summary>
        public readonly double Seconds;
        /// <summary>What the last frame spent on planning.</summary>
        public readonly long Work;
        /// <summary>How many agents there are in all, and in each state.</summary>
        public readonly int Total, Moving, Waiting, Stranded, Arrived;
        /// <summary>How many wait for a search, follow a shared flow field, and are jammed.</summary>
        public readonly int Queued, Sharing, Jammed;
    }

    /// <summary>An agent that a spawner has added.</summary>
    public readonly struct Newcomer
    {
        /// <summary>It may have left again.</summary>
        public readonly Agent Agent;
        /// <summary>The index of its spawner.</summary>
        public readonly int Spawner;
        readonly int reserved;
    }

    /// <summary>An agent that has left at its goal.</summary>
    public readonly struct Leaver
    {
        /// <summary>It has been removed.</summary>
        public readonly Agent Agent;
        /// <summary>For all that it walked.</summary>
        public readonly double CostPaid;
    }

    /// <summary>A period in which a solid agent was held up.</summary>
    public readonly struct Holdup
    {
        /// <summary>It may have been removed since.</summary>
        public readonly Agent Agent;
        /// <summary>What it waited for.</summary>
        public readonly Place Place;
        readonly int reserved;
        /// <summary>How long it lasted, and how much of that was lost, in seconds.</summary>
        public readonly double Lasted, Lost;
    }

    /// <summary>The solid agents that wait for one place.</summary>
    public sealed class AgentQueue
    {
        internal AgentQueue(NativeQueue queue) =>
            (Place, Cause, Waiting, Lost, Passed) =
            (queue.Place, queue.Cause, queue.Waiting.ToArray(), queue.Lost, queue.Passed);

        /// <summary>The middle of what they wait for.</summary>
        public Place Place { get; }
        /// <summary>What is there.</summary>
        public QueueCause Cause { get; }
        /// <summary>They may have been removed since.</summary>
        public Agent[] Waiting { get; }
        /// <summary>The seconds lost since the count before.</summary>
        public double Lost { get; }
        /// <summary>How many have got through since then.</summary>
        public int Passed { get; }
    }

    /// <summary>One edit of a grid.</summary>
    public readonly struct Change
    {
        /// <summary>Holds every tile that changed.</summary>
        public readonly TileRect Area;
        readonly int cheaper, dearer;

        /// <summary>Whether a cost fell or a wall opened.</summary>
        public bool Cheaper => cheaper != 0;
        /// <summary>Whether a cost rose or a wall appeared.</summary>
        public bool Dearer => dearer != 0;
    }

    /// <summary>A tile that can be reached.</summary>
    public readonly struct ReachedTile
    {
        /// <summary>The tile, and the one before it on a cheapest route.</summary>
        public readonly Place Tile, Parent;
        /// <summary>The cost of that route.</summary>
        public readonly double Cost;
    }

    /// <summary>One step of a network of roads.</summary>
    public readonly struct Edge
    {
        /// <summary>Its two ends.</summary>
        public readonly Place From, To;
    }

    /// <summary>What a flow field says of one tile.</summary>
    public readonly struct FieldStep
    {
        /// <summary>The tile to go to. At the goal, or with no route, it is the same tile.</summary>
        public readonly Place Next;
        readonly int reserved;
        /// <summary>To the goal; infinity with no route.</summary>
        public readonly double Cost;
    }
}
