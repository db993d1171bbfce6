using System;

namespace Wayfare
{
    /// <summary>A tile, counted from the top left of a level. A tuple converts to one.</summary>
    public readonly struct Place : IEquatable<Place>
    {
        /// <summary>The column, the row, and the level (the floor).</summary>
        public readonly int X, Y, Level;

        /// <summary>Names a tile.</summary>
        public Place(int x, int y, int level = 0) => (X, Y, Level) = (x, y, level);

        /// <summary>A tile on level 0.</summary>
        public static implicit operator Place((int X, int Y) at) => new(at.X, at.Y);
        /// <summary>A tile on any level.</summary>
        public static implicit operator Place((int X, int Y, int Level) at) => new(at.X, at.Y, at.Level);

        /// <summary>Whether both are the same tile.</summary>
        public static bool operator ==(Place a, Place b) => a.Equals(b);
        /// <summary>Whether they are different tiles.</summary>
        public static bool operator !=(Place a, Place b) => !a.Equals(b);
        /// <inheritdoc/>
        public bool Equals(Place other) => (X, Y, Level) == (other.X, other.Y, other.Level);
        /// <inheritdoc/>
        public override bool Equals(object? other) => other is Place place && Equals(place);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Level);
        /// <inheritdoc/>
        public override string ToString() => (X, Y, Level).ToString();
    }

    /// <summary>A rectangle of tiles.</summary>
    public readonly struct TileRect
    {
        /// <summary>Its top left tile, its size, and its level.</summary>
        public readonly int X, Y, Width, Height, Level;

        /// <summary>Names a rectangle.</summary>
        public TileRect(int x, int y, int width, int height, int level = 0) =>
            (X, Y, Width, Height, Level) = (x, y, width, height, level);

        /// <summary>The rectangle of one tile.</summary>
        public static implicit operator TileRect(Place tile) => new(tile.X, tile.Y, 1, 1, tile.Level);

        /// <inheritdoc/>
        public override string ToString() => (X, Y, Width, Height, Level).ToString();
    }

    /// <summary>A position in tiles, whose centres are at whole numbers.</summary>
    public readonly struct Position
    {
        /// <summary>Rightwards and downwards.</summary>
        public readonly double X, Y;
        /// <summary>The level (the floor).</summary>
        public readonly int Level;
        /// <summary>In an agent's position that you have read, what the agent is doing.</summary>
        public readonly AgentState State;

        /// <summary>Names a position.</summary>
        public Position(double x, double y, int level = 0) => (X, Y, Level, State) = (x, y, level, default);

        /// <summary>The centre of a tile.</summary>
        public static implicit operator Position(Place tile) => new(tile.X, tile.Y, tile.Level);

        /// <summary>The tile that holds it.</summary>
        public Place Tile => new(Nearest(X), Nearest(Y), Level);

        /// <inheritdoc/>
        public override string ToString() => (X, Y, Level).ToString();

        static int Nearest(double number) => checked((int)Math.Floor(number + 0.5));
    }

    /// <summary>A velocity, a direction, or a position in your world.</summary>
    public readonly struct Vector2D
    {
        /// <summary>Its two parts.</summary>
        public readonly double X, Y;

        /// <summary>Names a vector.</summary>
        public Vector2D(double x, double y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override string ToString() => (X, Y).ToString();
    }

    /// <summary>Converts between your world's units and tiles.</summary>
    public readonly struct WorldScale
    {
        readonly double tileWidth, tileHeight;
        readonly Vector2D origin;

        /// <summary>
        /// The height is negative if your y points up the map. The origin is the world position of the outer corner of
        /// tile 0,0.
        /// </summary>
        public WorldScale(double tileWidth, double tileHeight, Vector2D origin = default) =>
            (this.tileWidth, this.tileHeight, this.origin) = (tileWidth, tileHeight, origin);

        /// <summary>A world position as a position on the map.</summary>
        public Position ToMap(Vector2D world, int level = 0) =>
            new((world.X - origin.X) / tileWidth - 0.5, (world.Y - origin.Y) / tileHeight - 0.5, level);

        /// <summary>A position on the map as a world position.</summary>
        public Vector2D ToWorld(Position at) =>
            new(origin.X + (at.X + 0.5) * tileWidth, origin.Y + (at.Y + 0.5) * tileHeight);

        /// <summary>The tile that holds a world position. It may lie off the map.</summary>
        public Place TileAt(Vector2D world, int level = 0) => ToMap(world, level).Tile;
    }
}
