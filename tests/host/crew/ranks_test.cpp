// Real MPI ranks, on this machine's loopback alone.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/long_runs.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;

const std::string kRun = "foata run record-biased --n 40 --theta 3 --seed 5 --threads 1 ";

std::string mpirun(int ranks) {
  return fmt::format(
      "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 timeout -k 5 120 mpirun "
      "--oversubscribe --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader -n {} ",
      ranks);
}

class Mpi : public LongRunTest {
 protected:
  void SetUp() override {
    if (shell("command -v mpirun && ls \"$(dirname \"$(command -v foata)\")/libfoata-mpi.so\"")
            .code != 0)
      GTEST_SKIP() << "this build has no MPI";
  }

  // Starts an endless job on three ranks, and signals one of them once it has a checkpoint.
  Outcome signal_rank(const std::string& signal, int rank) const {
    return shell(fmt::format(
        "FOATA_MPI_TIMEOUT=3 {} bash -c 'echo $$ >pid$OMPI_COMM_WORLD_RANK; exec {} --samples 1e15 "
        "--checkpoint c' & {} kill -{} $(cat pid{}); wait $!",
        mpirun(3), kRun, await("c"), signal, rank));
  }
};

TEST_F(Mpi, RanksPrintTheOneResultOfASingleProcess) {
  for (const std::string& command :
       {kRun + "--samples 3e5 --grid 3 --covariance --check 5", kRun + "--samples 2",
        kRun + "--target-error 0.1% --stats 'share=records/n' --antithetic",
        std::string("foata sweep record-biased --n 10,3000 --theta 2 --samples 4e4 --seed 5"),
        std::string("foata verify sequences --seed 5 --effort 0.002")}) {
    EXPECT_EQ(numbers(mpirun(3) + command), numbers(command)) << command;
  }
}

TEST_F(Mpi, AllRanksShareAFreshSeed) {
  const std::string command = "foata run uniform --n 20 --samples 1e5 ";
  const Json shared = json_of(mpirun(2) + command);
  EXPECT_THAT(shared["hardware"].get<std::string>(), HasSubstr("2 ranks"));
  EXPECT_EQ(numbers_of(shared), numbers(command + "--seed " + shared["seed"].get<std::string>()));
}

TEST_F(Mpi, ACheckpointResumesUnderAnyNumberOfRanks) {
  ASSERT_EQ(shell(mpirun(4) + kRun + "--samples 1e4 --checkpoint c").code, 0);
  ASSERT_EQ(shell(kRun + "--samples 2e4 --checkpoint c").code, 0);
  EXPECT_EQ(numbers(mpirun(2) + kRun + "--samples 5e4 --checkpoint c"),
            numbers(kRun + "--samples 5e4"));
}

TEST_F(Mpi, AKilledRankEndsTheJobWithAUsableCheckpoint) {
  EXPECT_EQ(signal_rank("KILL", 2).code, 128 + 9);
  expect_usable(kRun, "c");
}

TEST_F(Mpi, ASilentRankEndsTheJobWithAUsableCheckpoint) {
  const Outcome outcome = signal_rank("STOP", 1);
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("rank 1 gave no sign of life"));
  EXPECT_EQ(outcome.out, "");
  expect_usable(kRun, "c");
}

TEST_F(Mpi, ASignalToAnyRankStopsThemAll) {
  const Outcome outcome = signal_rank("TERM", 1);
  EXPECT_EQ(outcome.code, 128 + 15);
  EXPECT_THAT(outcome.out, HasSubstr("PARTIAL"));
  expect_usable(kRun, "c");
}

TEST_F(Mpi, RanksWithOtherInputsOrCommandsAreRefused) {
  const Outcome inputs =
      shell("mkdir 0 1; printf '0 1\\n1 0' >0/m; printf '1 0\\n0 1' >1/m; " + mpirun(2) +
            "bash -c 'cd $OMPI_COMM_WORLD_RANK; exec foata run markov --matrix m --steps 5'");
  EXPECT_EQ(inputs.code, 2);
  EXPECT_THAT(inputs.err, HasSubstr("rank 1: the input 'm' is not the same"));

  const std::string own_shards = mpirun(2) + "bash -c 'k=$((OMPI_COMM_WORLD_RANK + 1)); exec " +
                                 kRun + "--samples 100 --shard $k/2 -o $k.json'";
  const Outcome commands = shell(own_shards);
  EXPECT_EQ(commands.code, 2);
  EXPECT_THAT(commands.err, HasSubstr("FOATA_MPI=off"));
  ASSERT_EQ(shell("FOATA_MPI=off " + own_shards).code, 0);
  EXPECT_EQ(numbers("foata merge 1.json 2.json"), numbers(kRun + "--samples 100"));
}

TEST_F(LongRunTest, OnlyALaunchedJobNeedsMpi) {
  const Outcome plain = shell("LD_DEBUG=files " + kRun + "--samples 1");
  EXPECT_THAT(plain.err, HasSubstr("libc.so"));
  EXPECT_THAT(plain.err, testing::Not(HasSubstr("mpi.so")));
}

}  // namespace
}  // namespace foata::test
