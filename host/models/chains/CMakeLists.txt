foata_add_model(
  markov
  HEADERS foata/models/chains/markov.hpp foata/models/chains/trajectory.hpp
  SAMPLERS Trajectory<MarkovWalk,Shape::lanes> Trajectory<MarkovWalk,Shape::scratch>)

foata_add_model(
  list
  HEADERS foata/models/chains/list.hpp foata/models/chains/trajectory.hpp
  SAMPLERS Trajectory<ShortList,Shape::lanes> Trajectory<TransposedLists,Shape::lanes>
           Trajectory<LongList,Shape::scratch>)
