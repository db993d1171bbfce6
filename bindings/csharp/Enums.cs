// The manual explains each value under the same name.
#pragma warning disable CS1591

using System;

namespace Wayfare
{
    /// <summary>The ways to find a route.</summary>
    public enum Algorithm
    {
        AStar, Dijkstra, Greedy, Bidirectional, Jps, DStarLite, Theta, FlowField, Sectors, Auto, Blocks,
    }

    /// <summary>The estimates of the cost to the goal.</summary>
    public enum Heuristic { Octile, Manhattan, Euclidean, Chebyshev, Zero, Landmarks }

    /// <summary>Whether the weight stays the same, or fades to 1 near the goal.</summary>
    public enum Weighting { Constant, Dynamic }

    /// <summary>The ways to shape a route.</summary>
    public enum Smoothing { None, Line, Bezier, BSpline }

    /// <summary>A diagonal step is never taken, or needs both tiles beside it open, one or neither.</summary>
    public enum Diagonals { Never, Strict, Loose, Always }

    /// <summary>A diagonal step has its true length, or the 1.4 of textbooks.</summary>
    public enum DiagonalLength { Sqrt2, Textbook }

    /// <summary>Whether a tile can be seen through. Usually only walls block sight.</summary>
    public enum Sight { Usual, Clear, Blocked }

    /// <summary>No step into, out of or across a tile may go against its arrow. North is up.</summary>
    public enum Arrow { None, North, East, South, West }

    /// <summary>A number that each tile has. The grid's method of the same name reads one tile's.</summary>
    public enum TileLayer { Ground, Toll, BreakCost, Sight, OneWay, Cost, BlocksSight }

    /// <summary>How a search ended.</summary>
    public enum RouteStatus { Found, Partial, Unreachable, StartBlocked, GoalBlocked, LimitReached, Cancelled }

    /// <summary>How soon a scheduler serves a request.</summary>
    public enum Priority { Spare, Normal, Urgent }

    /// <summary>What an agent is doing.</summary>
    public enum AgentState { Moving, Waiting, Stranded, Arrived }

    /// <summary>How a trip has ended; <c>None</c> if it has not.</summary>
    public enum Outcome { None = -1, Reached, Nearest, Gathered, Stopped }

    /// <summary>The sorts of <see cref="Order"/>.</summary>
    public enum OrderType { Stop, Go, Follow, Patrol, Hold, Flee, Wander }

    /// <summary>How the agents of a group stand.</summary>
    public enum FormationShape { Keep, Line, Column, Box }

    /// <summary>What an agent does when it arrives.</summary>
    public enum Afterwards { Stays, Leaves, Roams, RoamsTowns }

    /// <summary>What can happen to an agent.</summary>
    public enum AgentEventType
    {
        Planned, Replanned, SetOff, Unblocked, Arrived, Stranded, Woken, Displaced, Jammed, LostLeader, Breaking, Broke,
    }

    /// <summary>Why an agent planned.</summary>
    public enum PlanReason { NewGoal, Blocked, Dearer, Shortcut, Settings, Woken, Displaced, Asked, Timetable }

    /// <summary>What a queue of solid agents is waiting for.</summary>
    public enum QueueCause { Gap, Link, Door, Goal, Crowd }

    /// <summary>What else is true of an agent.</summary>
    [Flags]
    public enum AgentFlags
    {
        None = 0,
        Paused = 1,
        Holds = 2,
        Driven = 4,
        /// <summary>It had a route to this goal, and waits for another.</summary>
        Replanning = 8,
        /// <summary>It follows a shared flow field.</summary>
        SharesField = 16,
        /// <summary>It stands until a timed door lets it through.</summary>
        AtDoor = 32,
        /// <summary>A wall was built over it, with no way out.</summary>
        WalledIn = 64,
        /// <summary>It stands because solid agents are in its way.</summary>
        Queues = 128,
        /// <summary>It moves only to let others by.</summary>
        StepsAside = 256,
        /// <summary>It has found no way past other agents.</summary>
        Jammed = 512,
        /// <summary>It is breaking a wall, or opening a door.</summary>
        Breaking = 1024,
    }
}
