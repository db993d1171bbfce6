// A navigator as a whole: its frames, its kinds, its spawners and saving it.

using System;
using System.Runtime.InteropServices;
using static Wayfare.Native;

namespace Wayfare
{
    /// <summary>A navigator at one moment, in memory. <see cref="Navigator.Checkpoint"/> fills one.</summary>
    public sealed class Checkpoint : NativeObject
    {
        private protected override void Destroy(ulong old) => wayfare_checkpoint_destroy(old);
    }

    /// <summary>
    /// Plans agents' routes within a budget, re-plans when tiles change, and moves the agents. Call it from one thread
    /// at a time. A span that a method returns is valid until the next call of that method.
    /// </summary>
    public sealed partial class Navigator : NativeObject
    {
        readonly ListBuffer<AgentEvent> events = new();
        readonly ListBuffer<Newcomer> newcomers = new();
        readonly ListBuffer<Leaver> leavers = new();
        readonly ListBuffer<Holdup> holdups = new();

        /// <summary>Its first kind, number 0, walks on this grid. 0 threads means one for each core.</summary>
        public Navigator(TileGrid grid, int threads = 1)
        {
            Check(wayfare_navigator_defaults(out NativeNavigatorOptions options, SizeOf<NativeNavigatorOptions>()));
            options.Threads = threads;
            grid.Check(wayfare_navigator_create(grid.Handle, options, out ulong navigator));
            Own(navigator);
        }

        Navigator(ulong navigator) => Own(navigator);

        private protected override void Destroy(ulong old) => wayfare_navigator_destroy(old);

        /// <summary>Runs a .pack file from the simulator, with its grids, settings, agents and spawners.</summary>
        public static Navigator Load(ReadOnlySpan<byte> pack, int threads = 1)
        {
            Native.Check(wayfare_navigator_load(pack.First(), pack.Count(), threads, out ulong navigator));
            return new Navigator(navigator);
        }

        /// <summary>The native library's version, such as "1.0.0".</summary>
        public static string Version => Marshal.PtrToStringUTF8(wayfare_version());

        /// <summary>Runs one frame: reads the grids' edits, plans within the budget, and walks the agents.</summary>
        public void Advance(double seconds) => Check(wayfare_navigator_advance(Handle, seconds));

        /// <summary>What happened in the last frame.</summary>
        public ReadOnlySpan<AgentEvent> Events()
        {
            do Check(wayfare_navigator_event_details(
                Handle, SizeOf<AgentEvent>(), ref events.First, events.Capacity, out events.Count));
            while (events.Grew());
            return events.Span;
        }

        /// <summary>The clock, and how many agents are in each state.</summary>
        public Counts Counts => Value(wayfare_navigator_counts(Handle, SizeOf<Counts>(), out Counts counts), counts);

        /// <summary>All that can be tuned. You may change it while agents walk.</summary>
        public Settings Settings
        {
            get => Settings.Of(this);
            set => value.ApplyTo(this);
        }

        /// <summary>Adds a kind of agent with its own grid, of the same size, and returns its number.</summary>
        public int AddKind(TileGrid grid)
        {
            Check(wayfare_navigator_add_kind(Handle, grid.Handle, out int kind));
            GC.KeepAlive(grid);
            return kind;
        }

        /// <summary>Also removes its agents and spawners. The numbers of later kinds fall by one.</summary>
        public void RemoveKind(int kind) => Check(wayfare_navigator_remove_kind(Handle, kind));

        /// <summary>Each kind's name in its pack, and the speed of its agents that are spawned.</summary>
        public (string Name, double Speed)[] Kinds()
        {
            var all = new ListBuffer<NativeKind>();
            do Check(wayfare_navigator_kinds(Handle, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return Copied(all.Convert(kind => (Marshal.PtrToStringUTF8(kind.Name), kind.Speed)));
        }

        /// <summary>Sets the speed of a kind's agents that are spawned from now on.</summary>
        public void SetKindSpeed(int kind, double speed) =>
            Check(wayfare_navigator_set_kind_speed(Handle, kind, speed));

        /// <summary>A new object for the grid that a kind walks on. Keep it, to edit the grid.</summary>
        public TileGrid Grid(int kind = 0) => new(Value(wayfare_navigator_grid(Handle, kind, out ulong grid), grid));

        /// <summary>Gives a kind's solid agents a new body. All but the last matter only when they steer.</summary>
        /// <param name="kind">The number of the kind.</param>
        /// <param name="radius">In tiles, from 0.05. By default it follows the grid's body width.</param>
        /// <param name="acceleration">In tiles a second squared, from 0.1. By default it follows the speed.</param>
        /// <param name="weight">From 0.01 to 100. The lighter of two gives way more.</param>
        /// <param name="passesThrough">Whether they walk through other agents.</param>
        public void SetBody(
            int kind, double? radius = null, double? acceleration = null, double weight = 1,
            bool passesThrough = false) =>
            Check(wayfare_navigator_set_body(Handle, kind, new NativeBody
            {
                Size = (uint)SizeOf<NativeBody>(), PassesThrough = Number(passesThrough), Radius = radius ?? 0,
                Acceleration = acceleration ?? 0, Weight = weight,
            }));

        /// <summary>What <see cref="SetBody"/> last said.</summary>
        public (double? Radius, double? Acceleration, double Weight, bool PassesThrough) Body(int kind = 0)
        {
            Check(wayfare_navigator_body(Handle, kind, out NativeBody body, SizeOf<NativeBody>()));
            static double? UnlessZero(double value) => value != 0 ? value : null;
            return (UnlessZero(body.Radius), UnlessZero(body.Acceleration), body.Weight, body.PassesThrough != 0);
        }

        /// <summary>Opens or shuts a door for every kind. Throws if no door has this name.</summary>
        public void SetDoorOpen(string name, bool open) =>
            Check(wayfare_navigator_set_door_open(Handle, name, Number(open)));

        /// <summary>Adds agents with goals. Solid agents that find no room are left out.</summary>
        /// <param name="count">How many.</param>
        /// <param name="kind">The number of their kind.</param>
        /// <param name="at">Where they start. By default each starts on a random open tile.</param>
        /// <param name="scatter">They start up to so many tiles from there.</param>
        /// <param name="to">Their goal. By default each gets a random tile that it can reach.</param>
        /// <param name="nearest">Whether they go as near as they can to a goal that is cut off.</param>
        /// <param name="afterwards">What they do when they arrive.</param>
        /// <param name="speed">By default they get their kind's speed.</param>
        /// <param name="seed">Varies the random choices.</param>
        public Agent[] Spawn(
            int count, int kind = 0, Place? at = null, int scatter = 0, Goal? to = null, bool nearest = false,
            Afterwards afterwards = Afterwards.Stays, double? speed = null, ulong seed = 0)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            using var copies = new Copies();
            var options = new NativeSpawn
            {
                Size = (uint)SizeOf<NativeSpawn>(), Kind = kind, Speed = speed ?? -1, Seed = seed,
                To = to?.ToNative(copies) ?? default, Nearest = Number(nearest), Afterwards = afterwards,
                Scatter = scatter, At = at is Place start ? copies.Of(start).First : default,
            };
            var agents = new Agent[count];
            Check(wayfare_navigator_spawn(
                Handle, options, ref agents.AsSpan().RoomFor(count), (nuint)count, out nuint added));
            Array.Resize(ref agents, (int)added);
            return agents;
        }

        /// <summary>Says what an agent does when it arrives. For it to leave, give its order after this.</summary>
        public void SetAfterwards(Agent agent, Afterwards afterwards) =>
            Check(wayfare_agent_set_afterwards(Handle, agent.Id, afterwards));

        /// <summary>Replaces the towns that agents roam between.</summary>
        public void SetTowns(ReadOnlySpan<Place> towns) =>
            Check(wayfare_navigator_set_towns(Handle, towns.First(), towns.Count()));

        /// <summary>Copies of its spawners.</summary>
        public Spawner[] Spawners()
        {
            var all = new ListBuffer<NativeSpawner>();
            do Check(wayfare_navigator_spawners(Handle, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return Copied(all.Convert(Spawner.From));
        }

        /// <summary>Replaces the spawners.</summary>
        public void SetSpawners(params Spawner[] spawners)
        {
            using var copies = new Copies();
            var all = new NativeSpawner[spawners.Length];
            for (int i = 0; i < all.Length; ++i) all[i] = spawners[i].ToNative(copies);
            Check(wayfare_navigator_set_spawners(Handle, all.AsSpan().RoomFor(0), (nuint)all.Length));
        }

        /// <summary>The agents that spawners added in the last frame.</summary>
        public ReadOnlySpan<Newcomer> Newcomers()
        {
            do Check(wayfare_navigator_newcomers(Handle, ref newcomers.First, newcomers.Capacity, out newcomers.Count));
            while (newcomers.Grew());
            return newcomers.Span;
        }

        /// <summary>The agents that left at their goals in the last frame.</summary>
        public ReadOnlySpan<Leaver> Leavers()
        {
            do Check(wayfare_navigator_leavers(Handle, ref leavers.First, leavers.Capacity, out leavers.Count));
            while (leavers.Grew());
            return leavers.Span;
        }

        /// <summary>The waits of solid agents that the last frame found to have ended.</summary>
        public ReadOnlySpan<Holdup> Holdups()
        {
            do Check(wayfare_navigator_holdups(Handle, ref holdups.First, holdups.Capacity, out holdups.Count));
            while (holdups.Grew());
            return holdups.Span;
        }

        /// <summary>What solid agents are waiting for. It is counted four times a second.</summary>
        public AgentQueue[] Queues()
        {
            var all = ListBuffer<NativeQueue>.Shared;
            do Check(wayfare_navigator_queues(Handle, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return Copied(all.Convert(queue => new AgentQueue(queue)));
        }

        /// <summary>From now on, records where agents walk even while congestion is off.</summary>
        public void RecordTraffic() => Check(wayfare_navigator_record_traffic(Handle));

        /// <summary>How busy a tile has been recently, from 0 to 1.</summary>
        public double Traffic(Place tile) =>
            Value(wayfare_navigator_traffic(Handle, tile, out double busyness), busyness);

        /// <summary>Its whole state, with its grids. Without plans it is far smaller, and agents plan again.</summary>
        public byte[] Snapshot(bool plans = true)
        {
            Check(wayfare_navigator_snapshot(
                Handle, Number(plans), ref Span<byte>.Empty.RoomFor(0), 0, out nuint size));
            var bytes = new byte[size];
            Check(wayfare_navigator_snapshot(Handle, Number(plans), ref bytes[0], size, out _));
            return bytes;
        }

        /// <summary>Overwrites this navigator and its grids. The bytes may come from a stranger.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot, bool plans = true) =>
            Check(wayfare_navigator_restore(Handle, Number(plans), snapshot.First(), snapshot.Count()));

        /// <summary>The same state in memory, quick enough for every frame. Pass an old one to overwrite it.</summary>
        public Checkpoint Checkpoint(Checkpoint? into = null)
        {
            Check(wayfare_navigator_checkpoint(Handle, out ulong checkpoint));
            (into ??= new Checkpoint()).Own(checkpoint);
            return into;
        }

        /// <summary>Goes back to a checkpoint, and from there goes on exactly as it did before.</summary>
        public void Rewind(Checkpoint checkpoint)
        {
            Check(wayfare_navigator_rewind(Handle, checkpoint.Handle));
            GC.KeepAlive(checkpoint);
        }

        /// <summary>A number for lockstep games to compare. It is the same on any machine, in any language.</summary>
        public ulong StateHash() => Value(wayfare_navigator_state_hash(Handle, out ulong hash), hash);
    }
}
