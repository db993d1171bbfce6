using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>All that can be tuned on a navigator. Read them, change some, and assign them back.</summary>
    public struct Settings
    {
        /// <summary>How routes are found.</summary>
        public Algorithm Algorithm { get; set; }
        /// <summary>How a search estimates the remaining cost.</summary>
        public Heuristic Heuristic { get; set; }
        /// <summary>From 0 to 1000. Above 1, searches are faster and routes are worse.</summary>
        public double Weight { get; set; }
        /// <summary>Whether the weight fades to 1 near the goal.</summary>
        public Weighting Weighting { get; set; }
        /// <summary>Expands tiles in a textbook's order, which is slower.</summary>
        public bool StrictOrder { get; set; }
        /// <summary>When a diagonal step is allowed. A changed rule of movement applies to every kind.</summary>
        public Diagonals Diagonals { get; set; }
        /// <summary>How long a diagonal step is.</summary>
        public DiagonalLength DiagonalLength { get; set; }
        /// <summary>4, 8 or 16.</summary>
        public int Neighbours { get; set; }
        /// <summary>The cost of turning by 45 degrees, from 0 to 1000.</summary>
        public double TurnCost { get; set; }
        /// <summary>How strongly routes avoid walls, from 0 to 10.</summary>
        public double WallClearance { get; set; }
        /// <summary>How routes are shaped.</summary>
        public Smoothing Smoothing { get; set; }
        /// <summary>The work for planning in each frame. One unit is about one expansion of A*.</summary>
        public long Budget { get; set; }
        /// <summary>MiB for each kind's guides. With null, it follows the map's size.</summary>
        public int? GuideMemory { get; set; }
        /// <summary>Whether agents that are not solid are drawn apart.</summary>
        public bool Crowds { get; set; }
        /// <summary>From 0 to 4: how much more the busiest tiles cost.</summary>
        public double Congestion { get; set; }
        /// <summary>Whether agents take up room, and move from tile to tile.</summary>
        public bool Solid { get; set; }
        /// <summary>Whether agents take up room, and steer freely. It wins over <see cref="Solid"/>.</summary>
        public bool Steer { get; set; }

        const int followsMap = -1;

        // C knows each by its name, and as a number.
        static readonly IntPtr[] names = Array.ConvertAll(
            new[]
            {
                "algorithm", "heuristic", "weight", "weighting", "strict_order", "diagonals", "diagonal_length",
                "neighbours", "turn_cost", "wall_clearance", "smoothing", "budget", "guide_memory", "crowds",
                "congestion", "solid", "steer",
            },
            Marshal.StringToCoTaskMemUTF8);

        internal static Settings Of(Navigator navigator)
        {
            int next = 0;
            double Next()
            {
                navigator.Check(Native.wayfare_navigator_get(navigator.Handle, names[next++], out double value));
                return value;
            }
            return new Settings
            {
                Algorithm = (Algorithm)Next(), Heuristic = (Heuristic)Next(), Weight = Next(),
                Weighting = (Weighting)Next(), StrictOrder = Next() != 0, Diagonals = (Diagonals)Next(),
                DiagonalLength = (DiagonalLength)Next(), Neighbours = 4 << (int)Next(), TurnCost = Next(),
                WallClearance = Next(), Smoothing = (Smoothing)Next(), Budget = (long)Next(),
                GuideMemory = Next() is var memory && memory != followsMap ? (int)memory : null, Crowds = Next() != 0,
                Congestion = Next(), Solid = Next() != 0, Steer = Next() != 0,
            };
        }

        internal readonly void ApplyTo(Navigator navigator)
        {
            if (Neighbours is not (4 or 8 or 16)) throw new ArgumentException("the neighbours must be 4, 8 or 16");
            ReadOnlySpan<double> values = stackalloc double[]
            {
                (int)Algorithm, (int)Heuristic, Weight, (int)Weighting, Native.Number(StrictOrder), (int)Diagonals,
                (int)DiagonalLength, Neighbours / 8, TurnCost, WallClearance, (int)Smoothing, Budget,
                GuideMemory ?? followsMap, Native.Number(Crowds), Congestion, Native.Number(Solid),
                Native.Number(Steer),
            };
            navigator.Check(
                Native.wayfare_navigator_set_several(navigator.Handle, names[0], values.First(), values.Count()));
        }
    }
}
