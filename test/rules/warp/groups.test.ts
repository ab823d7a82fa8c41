import { expect, test } from "vitest";
import { translated } from "../../helpers/translate.js";

test("what the groups header cannot supply is an error, however it is named", () => {
  const { problems, body } = translated(`#include <cooperative_groups.h>
namespace cg = cooperative_groups;
using namespace cooperative_groups;
__global__ void k(int *total) {
  cg::cluster_group cluster = this_cluster();
  cg::reduce_update_async(cg::coalesced_threads(), *total, 1, cg::plus<int>());
  cg::experimental::block_tile_memory<4, 256> scratch;
  cg::this_grid().sync();
}`);
  expect(problems.map(({ line, severity }) => `${line} ${severity}`)).toEqual(["5 error", "5 error", "7 error"]);
  expect(body).toContain("namespace cg = hipify::groups;");
});
