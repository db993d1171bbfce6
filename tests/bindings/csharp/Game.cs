using System;
using Wayfare;

static class Game
{
    public static void Play()
    {
        using var grid = new TileGrid(256, 256, cost: 2.5);
        grid.Fill(new TileRect(0, 128, 256, 2), 1);  // a road

        using var navigator = new Navigator(grid);
        Agent guard = navigator.Add((3, 110), speed: 12);
        navigator.Send(guard, Goal.AnyOf((250, 140), (250, 10)));

        var positions = new Position[100];
        while (navigator.Counts.Arrived == 0)
        {
            navigator.Advance(1.0 / 60);
            navigator.Positions(navigator.Agents(), positions);  // where to draw them all
            foreach (AgentEvent happened in navigator.Events())
            {
                if (happened.Type == AgentEventType.Arrived) Console.WriteLine($"Arrived at {positions[0].Tile}");
            }
        }
    }
}
