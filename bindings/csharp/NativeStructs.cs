// The structs of the C interface that have pointers, truths or a size in them.

#pragma warning disable CS0649

using System;

namespace Wayfare
{
    struct NativeGoal
    {
        public Slice<TileRect> Parts;
        public double Range;
        public int Sight, Reserved;
    }

    struct NativeOrder
    {
        public OrderType Type;
        public int Nearest;
        public NativeGoal Goal;
        public Slice<Agent> Agents;
        public Slice<Place> Places;
        public double Distance;
        public int Sight, NextStop, Together;
        public FormationShape Shape;
        public int FacingX, FacingY, Abreast, HasOffset, OffsetX, OffsetY;
    }

    struct NativeLink
    {
        public Place From, To;
        public double Cost;
        public int OneWay, Reserved;
        public IntPtr Name;
    }

    struct NativeDoor
    {
        public TileRect Area;
        public int Open;
        public double OpenFor, ShutFor, Offset, OpeningCost;
        public IntPtr Name;
    }

    struct NativeRouteOptions
    {
        public uint Size;
        public Algorithm Algorithm;
        public Heuristic Heuristic;
        public int Nearest;
        public double Weight;
        public Weighting Weighting;
        public int StrictOrder;
        public long MaxExpansions;
    }

    /// <summary>It ends where C# has no more use for it, as its size allows.</summary>
    struct NativeNavigatorOptions
    {
        public uint Size;
        public int Algorithm, Heuristic, Smoothing;
        public double Weight;
        public long Budget;
        public int Solid, Threads;
    }

    struct NativeBody
    {
        public uint Size;
        public int PassesThrough;
        public double Radius, Acceleration, Weight;
    }

    struct NativeKind
    {
        public double Speed;
        public IntPtr Name;
    }

    struct NativeSpawn
    {
        public uint Size;
        public int Kind;
        public double Speed;
        public ulong Seed;
        public NativeGoal To;
        public int Nearest;
        public Afterwards Afterwards;
        public int Scatter, Reserved;
        public IntPtr At;
    }

    struct NativeSpawner
    {
        public TileRect Area;
        public int Kind;
        public NativeGoal To;
        public Slice<NativeOrder> Then;
        public int Every, Count, Offset, Leave, Total, Sent;
        public double SpeedSpread;
        public ulong Seed;
    }

    struct NativeQueue
    {
        public Place Place;
        public QueueCause Cause;
        public Slice<Agent> Waiting;
        public double Lost;
        public int Passed, Reserved;
    }
}
