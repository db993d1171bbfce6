using System;
using System.Runtime.InteropServices;
using static Wayfare.Native;

namespace Wayfare
{
    /// <summary>A grid's levels and rules. Read them, change some, and assign them back.</summary>
    public struct GridOptions
    {
        internal uint Size;
        /// <summary>From 1 to 16. New levels are all wall.</summary>
        public int Levels;
        internal double Cost;
        /// <summary>When a diagonal step is allowed.</summary>
        public Diagonals Diagonals;
        /// <summary>4, 8 or 16.</summary>
        public int Neighbours;
        /// <summary>The cost of turning by 45 degrees, from 0 to 1000.</summary>
        public double TurnCost;
        /// <summary>How strongly routes avoid walls, from 0 to 10.</summary>
        public double WallClearance;
        /// <summary>The width of the square of tiles that an agent covers.</summary>
        public int BodyWidth;
        readonly int reserved;
        /// <summary>The cost of the ground that a broken wall leaves.</summary>
        public double Rubble;
        /// <summary>How long a diagonal step is.</summary>
        public DiagonalLength DiagonalLength;
        readonly int reserved2;
    }

    /// <summary>A connection between any two tiles, such as stairs.</summary>
    public sealed class Link
    {
        /// <summary>It may be empty.</summary>
        public string Name { get; set; } = "";
        /// <summary>One end.</summary>
        public Place From { get; set; }
        /// <summary>The other.</summary>
        public Place To { get; set; }
        /// <summary>From 0 to 100,000, however far apart they are.</summary>
        public double Cost { get; set; } = 1;
        /// <summary>Whether it leads only from the first end to the second.</summary>
        public bool OneWay { get; set; }
    }

    /// <summary>Tiles that are walls while the door is shut.</summary>
    public sealed class Door
    {
        /// <summary>It may be empty.</summary>
        public string Name { get; set; } = "";
        /// <summary>Its tiles.</summary>
        public TileRect Area { get; set; }
        /// <summary>Whether it is open.</summary>
        public bool Open { get; set; } = true;
        /// <summary>Makes an open door open and shut by itself. The times are in seconds.</summary>
        public (double OpenFor, double ShutFor, double Offset)? Timetable { get; set; }
        /// <summary>Lets agents open the shut door, as they would break a wall at this cost.</summary>
        public double OpeningCost { get; set; }
    }

    /// <summary>
    /// A map of weighted tiles, as one kind of agent sees it. You may edit it at any time between calls. Any number of
    /// threads may find routes on it while none edits it.
    /// </summary>
    public sealed partial class TileGrid : NativeObject
    {
        /// <summary>The cost of a tile that nothing can enter. Any other is from 0.01 to 600.</summary>
        public const double Wall = 0;

        /// <summary>A map whose first level has one cost. Any other levels start as walls.</summary>
        public TileGrid(int width, int height, double cost = 1, int levels = 1)
        {
            Check(wayfare_grid_defaults(out GridOptions options, SizeOf<GridOptions>()));
            (options.Cost, options.Levels) = (cost, levels);
            Check(wayfare_grid_create(width, height, options, out ulong grid));
            Own(grid);
        }

        internal TileGrid(ulong grid) => Own(grid);

        private protected override void Destroy(ulong old) => wayfare_grid_destroy(old);

        /// <summary>A copy, with its links and doors, such as for another kind.</summary>
        public TileGrid Copy()
        {
            Check(wayfare_grid_copy(Handle, out ulong copy));
            return new TileGrid(copy);
        }

        /// <summary>The number of columns.</summary>
        public int Width => Bounds().Width;
        /// <summary>The number of rows.</summary>
        public int Height => Bounds().Height;

        /// <summary>All of one level.</summary>
        public TileRect Bounds(int level = 0)
        {
            Check(wayfare_grid_size(Handle, out int width, out int height, out _));
            return new TileRect(0, 0, width, height, level);
        }

        /// <summary>Its levels, its rules of movement and its body width.</summary>
        public GridOptions Options
        {
            get
            {
                Check(wayfare_grid_get_options(Handle, out GridOptions options, SizeOf<GridOptions>()));
                return options;
            }
            set
            {
                value.Size = (uint)SizeOf<GridOptions>();
                Check(wayfare_grid_set_options(Handle, value));
            }
        }

        /// <summary>Changes one tile.</summary>
        public void Set(Place tile, double cost) => Fill(tile, cost);
        /// <summary>Gives one cost to the part of an area that lies on the map.</summary>
        public void Fill(TileRect area, double cost) => Fill(TileLayer.Ground, area, cost);
        /// <summary>Gives each tile of an area its own cost, row by row.</summary>
        public void Assign(TileRect area, ReadOnlySpan<float> costs) =>
            Check(wayfare_grid_assign(Handle, area, costs.First(), costs.Count()));

        /// <summary>A toll is from 0 to 600. It turns routes away from a tile, and slows nobody.</summary>
        public void FillTolls(TileRect area, double toll) => Fill(TileLayer.Toll, area, toll);
        /// <summary>Gives each tile of an area its own toll, row by row.</summary>
        public void SetTolls(TileRect area, ReadOnlySpan<double> tolls) => Assign(TileLayer.Toll, area, tolls);

        /// <summary>Takes off every toll.</summary>
        public void ClearTolls()
        {
            for (int level = Options.Levels; level-- > 0;) FillTolls(Bounds(level), 0);
        }

        /// <summary>Lets agents break through the walls that now stand in an area. 0 takes that back.</summary>
        public void SetBreakCost(TileRect area, double cost) => Fill(TileLayer.BreakCost, area, cost);
        /// <summary>Gives each tile of an area its own cost of breaking, row by row.</summary>
        public void SetBreakCosts(TileRect area, ReadOnlySpan<double> costs) =>
            Assign(TileLayer.BreakCost, area, costs);
        /// <summary>Says whether the tiles of an area can be seen through.</summary>
        public void SetSight(TileRect area, Sight sight) => Fill(TileLayer.Sight, area, (int)sight);
        /// <summary>Gives the tiles of an area one arrow, or none.</summary>
        public void SetOneWay(TileRect area, Arrow arrow) => Fill(TileLayer.OneWay, area, (int)arrow);

        /// <summary>The cost that you gave a tile.</summary>
        public double Ground(Place tile) => Read(TileLayer.Ground, tile);
        /// <summary>The cost that searches use, with tolls and doors. It is a wall where no body can be.</summary>
        public double Cost(Place tile) => Read(TileLayer.Cost, tile);
        /// <summary>A tile's toll.</summary>
        public double Toll(Place tile) => Read(TileLayer.Toll, tile);
        /// <summary>What it costs to break through a tile, or 0 if that cannot be done.</summary>
        public double BreakCost(Place tile) => Read(TileLayer.BreakCost, tile);
        /// <summary>What <see cref="SetSight"/> said of a tile.</summary>
        public Sight Sight(Place tile) => (Sight)Read(TileLayer.Sight, tile);
        /// <summary>Whether a tile ends a line of sight.</summary>
        public bool BlocksSight(Place tile) => Read(TileLayer.BlocksSight, tile) != 0;
        /// <summary>A tile's arrow.</summary>
        public Arrow OneWay(Place tile) => (Arrow)Read(TileLayer.OneWay, tile);

        /// <summary>Reads a number for each tile of an area on the map, row by row.</summary>
        public void Read(TileLayer layer, TileRect area, Span<double> values)
        {
            long count = Math.Max((long)area.Width * area.Height, 0);
            Check(wayfare_grid_read_layer(Handle, layer, area, ref values.RoomFor(count), (nuint)count));
        }

        /// <summary>Copies of its links.</summary>
        public Link[] Links()
        {
            var all = new ListBuffer<NativeLink>();
            do Check(wayfare_grid_links(Handle, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return Copied(all.Convert(one => new Link
            {
                Name = Marshal.PtrToStringUTF8(one.Name), From = one.From, To = one.To, Cost = one.Cost,
                OneWay = one.OneWay != 0,
            }));
        }

        /// <summary>Adds a link, or replaces the one that has its name.</summary>
        public void SetLink(Link link)
        {
            using var copies = new Copies();
            Check(wayfare_grid_set_link(Handle, new NativeLink
            {
                From = link.From, To = link.To, Cost = link.Cost, OneWay = Number(link.OneWay),
                Name = copies.Of(link.Name),
            }));
        }

        /// <summary>Removes a link, and returns whether there was one of this name.</summary>
        public bool RemoveLink(string name) => Truth(wayfare_grid_remove_link(Handle, name, out int found), found);
        /// <summary>Removes all the links.</summary>
        public void ClearLinks() => Check(wayfare_grid_set_links(Handle, IntPtr.Zero, 0));

        /// <summary>Copies of its doors.</summary>
        public Door[] Doors()
        {
            var all = new ListBuffer<NativeDoor>();
            do Check(wayfare_grid_doors(Handle, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return Copied(all.Convert(one => new Door
            {
                Name = Marshal.PtrToStringUTF8(one.Name), Area = one.Area, Open = one.Open != 0,
                Timetable = one.OpenFor > 0 ? (one.OpenFor, one.ShutFor, one.Offset) : null,
                OpeningCost = one.OpeningCost,
            }));
        }

        /// <summary>Adds a door, or replaces the one that has its name.</summary>
        public void SetDoor(Door door)
        {
            using var copies = new Copies();
            var (openFor, shutFor, offset) = door.Timetable.GetValueOrDefault();
            Check(wayfare_grid_set_door(Handle, new NativeDoor
            {
                Area = door.Area, Open = Number(door.Open), OpenFor = openFor, ShutFor = shutFor, Offset = offset,
                OpeningCost = door.OpeningCost, Name = copies.Of(door.Name),
            }));
        }

        /// <summary>Opens or shuts a door, and returns whether there is one of this name.</summary>
        public bool SetDoorOpen(string name, bool open) =>
            Truth(wayfare_grid_set_door_open(Handle, name, Number(open), out int found), found);
        /// <summary>Removes a door, and returns whether there was one of this name.</summary>
        public bool RemoveDoor(string name) => Truth(wayfare_grid_remove_door(Handle, name, out int found), found);
        /// <summary>Removes all the doors.</summary>
        public void ClearDoors() => Check(wayfare_grid_set_doors(Handle, IntPtr.Zero, 0));

        /// <summary>The number of edits so far.</summary>
        public ulong Version => Value(wayfare_grid_version(Handle, out ulong version), version);

        /// <summary>
        /// The edits after a version, oldest first. The span is valid until this thread's next call of this.
        /// </summary>
        public ReadOnlySpan<Change> ChangesSince(ulong version)
        {
            var all = ListBuffer<Change>.Shared;
            do Check(wayfare_grid_changes_since(Handle, version, ref all.First, all.Capacity, out all.Count));
            while (all.Grew());
            return all.Span;
        }

        void Fill(TileLayer layer, TileRect area, double value) =>
            Check(wayfare_grid_fill_layer(Handle, layer, area, value));

        void Assign(TileLayer layer, TileRect area, ReadOnlySpan<double> values) =>
            Check(wayfare_grid_assign_layer(Handle, layer, area, values.First(), values.Count()));

        double Read(TileLayer layer, Place tile)
        {
            double value = 0;
            Check(wayfare_grid_read_layer(Handle, layer, tile, ref value, 1));
            return value;
        }
    }
}
