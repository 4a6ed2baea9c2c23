// DetourCrowd steering agents to random goals on a square of open floor, which is its easiest ground.
//
// Arguments: the number of agents, the square's side in metres, their radius and their speed.
// It reads lines of a number of frames, and 1 for the cheapest avoidance or 0 for the library's default. For each
// it prints the mean milliseconds of dtCrowd::update, by the clock and of CPU, and the share of agents moving.

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <random>

static dtNavMesh* open_floor(float side) {
    const unsigned short far = 1000, wall = 0xffff;
    const unsigned short corners[] = {0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
    const unsigned short square[] = {0, 1, 2, 3, wall, wall, wall, wall};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams given{};
    given.verts = corners, given.vertCount = 4;
    given.polys = square, given.polyCount = 1, given.nvp = 4;
    given.polyFlags = &flags, given.polyAreas = &area;
    given.bmax[0] = given.bmax[2] = side, given.bmax[1] = 1;
    given.cs = side / far, given.ch = 0.2f;
    given.walkableHeight = 2, given.walkableClimb = 0.5f;
    unsigned char* data = nullptr;
    int size = 0;
    dtNavMesh* mesh = dtAllocNavMesh();
    const bool is_made = dtCreateNavMeshData(&given, &data, &size);
    return is_made && dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)) ? mesh : nullptr;
}

int main(int argc, char** argv) {
    if (argc != 5) return 2;
    const int count = std::atoi(argv[1]);
    const float side = std::atof(argv[2]), radius = std::atof(argv[3]), speed = std::atof(argv[4]);
    dtNavMesh* mesh = open_floor(side);
    dtCrowd crowd;
    if (!mesh || !crowd.init(count, radius, mesh)) return 1;
    const dtPolyRef floor = mesh->getPolyRefBase(mesh->getTileAt(0, 0, 0));

    // The ranges and flags of Recast's demo, and the cheapest of its four qualities of avoidance.
    const dtObstacleAvoidanceParams usual = *crowd.getObstacleAvoidanceParams(0);
    dtObstacleAvoidanceParams cheapest = usual;
    cheapest.velBias = 0.5f, cheapest.adaptiveDivs = 5, cheapest.adaptiveRings = 2, cheapest.adaptiveDepth = 1;
    dtCrowdAgentParams kind{};
    kind.radius = radius, kind.height = 2, kind.maxSpeed = speed, kind.maxAcceleration = 8;
    kind.collisionQueryRange = 12 * radius, kind.pathOptimizationRange = 30 * radius;
    kind.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                       DT_CROWD_OPTIMIZE_TOPO;

    std::mt19937 dice(1);
    std::uniform_real_distribution<float> along(1, side - 1);
    auto anywhere = [&] { return std::array<float, 3>{along(dice), 0, along(dice)}; };
    for (int one = 0; one < count; ++one) {
        if (crowd.addAgent(anywhere().data(), &kind) != one) return 1;
        crowd.requestMoveTarget(one, floor, anywhere().data());
    }

    for (int frames, is_cheapest; std::cin >> frames >> is_cheapest;) {
        crowd.setObstacleAvoidanceParams(0, is_cheapest ? &cheapest : &usual);
        std::clock_t ticks = 0;
        std::chrono::duration<double, std::milli> spent{};
        for (int frame = 0; frame < frames; ++frame) {
            const auto start = std::chrono::steady_clock::now();
            ticks -= std::clock();
            crowd.update(1.0f / 60, nullptr);
            ticks += std::clock();
            spent += std::chrono::steady_clock::now() - start;
            for (int one = 0; one < count; ++one) {
                const dtCrowdAgent* agent = crowd.getAgent(one);
                if (dtVdist2D(agent->npos, agent->targetPos) < 1) crowd.requestMoveTarget(one, floor, anywhere().data());
            }
        }
        int moving = 0;
        for (int one = 0; one < count; ++one) moving += dtVlen(crowd.getAgent(one)->vel) > 0.2f;
        std::cout << spent.count() / frames << ' ' << 1000.0 * ticks / CLOCKS_PER_SEC / frames << ' '
                  << double(moving) / count << std::endl;
    }
}
