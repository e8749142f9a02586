foata_add_model(
  static_partitions
  HEADERS foata/models/partitions/dirichlet.hpp foata/models/partitions/excursions.hpp
          foata/models/partitions/paintbox.hpp foata/models/partitions/poisson_dirichlet.hpp
          foata/models/partitions/scattered_points.hpp
  SAMPLERS Dirichlet<Shape::lanes> Dirichlet<Shape::scratch> Multinomial ScatteredPoints PaintboxPartition
           PoissonDirichlet LargestSticks Excursions CloseGaps)

foata_add_model(
  diffusions
  HEADERS foata/models/partitions/bessel_clock.hpp foata/models/partitions/wright_fisher.hpp
  SAMPLERS Process<Besq> Process<WrightFisher> Process<BesselClock>)

foata_add_model(
  up_down
  HEADERS foata/models/partitions/few_blocks_leaps.hpp foata/models/partitions/many_blocks.hpp
          foata/models/partitions/pair_steps.hpp
          foata/models/partitions/two_moves.hpp foata/models/processes/process.hpp host/cpu/floats.hpp
  SAMPLERS Process<FewBlocks<PairSteps,Shape::lanes>> Process<FewBlocks<PairSteps,Shape::scratch>>
           Process<FewBlocks<TwoMoves<3>,Shape::lanes>> Process<FewBlocks<TwoMoves<kFewBlocks>,Shape::lanes>>
           Process<FewBlocks<TwoMoves<kFewBlocks>,Shape::scratch>> Process<ManyBlocks>
           Process<FewBlocksLeaps> Process<Leaps<ManyBlocks>>)

foata_add_model(
  birth_death
  HEADERS foata/models/partitions/birth_death_leaps.hpp foata/models/partitions/many_birth_death.hpp
          foata/models/processes/process.hpp
  SAMPLERS Events<BirthDeath<Shape::lanes>> Events<BirthDeath<Shape::scratch>> Events<ManyBirthDeath>
           Process<BirthDeathLeaps<Shape::lanes>> Process<BirthDeathLeaps<Shape::scratch>>)
# Otherwise GCC shuffles a single trajectory's reals in and out of a vector at each event.
set_property(SOURCE ${PROJECT_BINARY_DIR}/samplers/birth_death.cpp DIRECTORY ${PROJECT_SOURCE_DIR}
             PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)

foata_add_model(
  crp
  HEADERS foata/models/partitions/crp.hpp foata/models/partitions/small_crp.hpp
  SAMPLERS CountTables BreakSticks<Shape::lanes> BreakSticks<Shape::scratch> SeatCustomers SeatFewCustomers
           OrderTables MeasureTables)

foata_add_model(
  trees
  HEADERS foata/models/partitions/aldous.hpp foata/models/partitions/reseating.hpp
          foata/models/partitions/leaps.hpp foata/models/processes/process.hpp
  SAMPLERS Process<AldousChain> Process<ReseatingChain> Process<Leaps<AldousChain>>
           Process<Leaps<ReseatingChain>>)

foata_add_model(
  poissonized_trees
  HEADERS foata/models/partitions/census.hpp foata/models/partitions/poissonized_crp.hpp
          foata/models/partitions/poissonized_tree.hpp
  SAMPLERS Events<PoissonizedCrp> Events<PoissonizedTree> Events<Census> Events<LoneCensus>
           Rebuild<PoissonizedCrp> Rebuild<PoissonizedTree>)
