#pragma once

#include "app/cli/arguments.hpp"
#include "app/cli/console.hpp"

// Each command returns its exit status. For bad arguments or a bad file it throws, with the cause
// and the remedy.
namespace wayfare::cli {

int run_path(const Arguments& arguments, const Console& console);
int run_bench(const Arguments& arguments, const Console& console);
int run_simulate(const Arguments& arguments, const Console& console);
int run_experiment(const Arguments& arguments, const Console& console);
int run_connect(const Arguments& arguments, const Console& console);
int run_sweep(const Arguments& arguments, const Console& console);
int run_generate(const Arguments& arguments, const Console& console);
int run_convert(const Arguments& arguments, const Console& console);
int run_write_back(const Arguments& arguments, const Console& console);

// `path` and `bench` hand voxel files on to these.
int run_voxel_path(const Arguments& arguments, const Console& console);
int run_voxel_bench(const Arguments& arguments, const Console& console);

}  // namespace wayfare::cli
