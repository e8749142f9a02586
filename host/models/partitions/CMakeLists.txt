
foata_add_model(
  diffusions
  HEADERS foata/models/partitions/bessel_clock.hpp foata/models/partitions/wright_fisher.hpp
  SAMPLERS Process<Besq> Process<WrightFisher> Process<BesselClock>)
