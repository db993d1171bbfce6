// Usage: Tests game | Tests checks | Tests tour [PACK...]

switch (args[0])
{
    case "game": Game.Play(); break;
    case "checks": Checks.Run(); break;
    default: Tour.Run(args[1..]); break;
}
