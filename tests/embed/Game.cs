// The C interface as a Unity project calls it: blittable structs, and arrays that are read in bulk.
using System;
using System.IO;
using System.Runtime.InteropServices;

static class Wayfare {
    public const int StaleHandle = 2;
    public const int Arrived = 3;

    [StructLayout(LayoutKind.Sequential)]
    public struct Place { public int X, Y, Level; }

    [StructLayout(LayoutKind.Sequential)]
    public struct Position { public double X, Y; public int Level, State; }

    [StructLayout(LayoutKind.Sequential)]
    public struct NavigatorOptions {
        public uint Size;
        public int Algorithm, Heuristic, Smoothing;
        public double Weight;
        public long Budget;
        public int Solid, Threads;
    }

    [DllImport("wayfare")] static extern IntPtr wayfare_message();
    [DllImport("wayfare")] public static extern int wayfare_grid_create(int width, int height, IntPtr options, out ulong grid);
    [DllImport("wayfare")] public static extern int wayfare_navigator_defaults(out NavigatorOptions options, UIntPtr size);
    [DllImport("wayfare")] public static extern int wayfare_navigator_create(ulong grid, ref NavigatorOptions options, out ulong navigator);
    [DllImport("wayfare")] public static extern int wayfare_navigator_load(byte[] bytes, UIntPtr size, int threads, out ulong navigator);
    [DllImport("wayfare")] public static extern int wayfare_navigator_destroy(ulong navigator);
    [DllImport("wayfare")] public static extern int wayfare_navigator_advance(ulong navigator, double seconds);
    [DllImport("wayfare")] public static extern int wayfare_navigator_agents(ulong navigator, [Out] ulong[] agents, UIntPtr capacity, out UIntPtr count);
    [DllImport("wayfare")] public static extern int wayfare_navigator_positions(ulong navigator, ulong[] agents, UIntPtr count, [Out] Position[] positions);
    [DllImport("wayfare")] public static extern int wayfare_agent_add(ulong navigator, int kind, ref Place at, double speed, out ulong agent);
    [DllImport("wayfare")] public static extern int wayfare_agent_send(ulong navigator, ulong agent, ref Place goal, int nearest);

    public static string Message { get { return Marshal.PtrToStringAnsi(wayfare_message()); } }

    public static void Check(int status) {
        if (status != 0) throw new InvalidOperationException(Message);
    }
}

static class Game {
    static void Expect(bool holds, string what) {
        if (!holds) throw new Exception("Expected " + what);
    }

    static Wayfare.Position[] Run(ulong navigator, int frames) {
        var agents = new ulong[100];
        UIntPtr count;
        Wayfare.Check(Wayfare.wayfare_navigator_agents(navigator, agents, (UIntPtr)agents.Length, out count));
        var positions = new Wayfare.Position[(int)count];
        for (int frame = 0; frame < frames; ++frame) {
            Wayfare.Check(Wayfare.wayfare_navigator_advance(navigator, 1.0 / 60));
            Wayfare.Check(Wayfare.wayfare_navigator_positions(navigator, agents, count, positions));
        }
        return positions;
    }

    static void Main(string[] arguments) {
        ulong grid, navigator, agent;
        Wayfare.NavigatorOptions options;
        var size = (UIntPtr)Marshal.SizeOf(typeof(Wayfare.NavigatorOptions));
        Wayfare.Check(Wayfare.wayfare_navigator_defaults(out options, size));
        Expect(options.Budget == 80000 && options.Threads == 1, "the defaults");
        options.Threads = 2;
        Wayfare.Check(Wayfare.wayfare_grid_create(32, 32, IntPtr.Zero, out grid));
        Wayfare.Check(Wayfare.wayfare_navigator_create(grid, ref options, out navigator));
        for (int row = 0; row < 32; ++row) {
            var start = new Wayfare.Place { X = 0, Y = row };
            var goal = new Wayfare.Place { X = 31, Y = 31 - row };
            Wayfare.Check(Wayfare.wayfare_agent_add(navigator, 0, ref start, 30, out agent));
            Wayfare.Check(Wayfare.wayfare_agent_send(navigator, agent, ref goal, 0));
        }
        Expect(Array.TrueForAll(Run(navigator, 120), at => at.X == 31 && at.State == Wayfare.Arrived), "all to arrive");

        Wayfare.Check(Wayfare.wayfare_navigator_destroy(navigator));
        Expect(Wayfare.wayfare_navigator_advance(navigator, 1) == Wayfare.StaleHandle, "a stale handle");
        Expect(Wayfare.Message.Contains("destroyed"), "a message");
        Expect(Wayfare.wayfare_grid_create(0, 0, IntPtr.Zero, out grid) != 0, "a refusal");

        byte[] pack = File.ReadAllBytes(arguments[0]);
        Wayfare.Check(Wayfare.wayfare_navigator_load(pack, (UIntPtr)pack.Length, 1, out navigator));
        Expect(Array.Exists(Run(navigator, 600), at => at.Level > 0), "an agent upstairs");
        Console.WriteLine("Arrived");
    }
}
