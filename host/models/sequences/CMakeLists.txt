foata_add_model(
  no_repeat
  HEADERS foata/models/sequences/insertion.hpp
          foata/models/sequences/measure.hpp
          foata/models/sequences/reinsertion.hpp
          foata/models/sequences/rule.hpp
          foata/models/sequences/table_walk.hpp
  SAMPLERS sequences::Insertion
           sequences::MeasureSequence
           sequences::Reinsertion
           sequences::RuleSampler
           sequences::TableWalk)
