// The jobs that read or build a family, and those that measure its structure.
#pragma once

#include <map>

#include "overfit/families/model.hpp"
#include "overfit/families/neighbours.hpp"
#include "overfit/graph/capacity.hpp"
#include "overfit/graph/family_graph.hpp"
#include "overfit/graph/hasse_diagram.hpp"
#include "overfit/jobs/answer.hpp"
#include "overfit/jobs/request.hpp"

namespace overfit::jobs {

struct MatrixRequest : Request, Input {};
struct DataRequest : Request, Input {};

[[nodiscard]] Answer<ErrorMatrix> run(MatrixRequest request);
[[nodiscard]] Answer<DataSet> run(DataRequest request);

struct FamilyRequest : Request, Input {
  std::optional<std::string> describe;
};

struct Family {
  ErrorMatrix matrix;
  /// As `write_classifiers`.
  std::function<void(std::ostream&, const RunControl&)> describe;
};

[[nodiscard]] Answer<Family> run(FamilyRequest request);

/// The arguments of `Model`.
struct ModelChoice {
  std::string name;
  std::optional<long> objects;
  std::map<std::string, long> parameters;
};

struct ModelRequest : Request, ModelChoice {
  std::optional<long> max_classifiers;
};

struct ClosedFormRequest : Request, ModelChoice, Curve {
  std::optional<long> max_work_seconds;
};

[[nodiscard]] Answer<ErrorMatrix> run(ModelRequest request);
[[nodiscard]] Answer<ClosedForm> run(ClosedFormRequest request);

struct GraphRequest : Request, Input {};

struct HasseRequest : Request, Input {
  std::optional<long> max_edges;
};

struct CapacityRequest : Request, Input {
  std::optional<long> max_work_seconds;
  std::optional<long> max_size;
};

[[nodiscard]] Answer<FamilyGraph> run(GraphRequest request);
[[nodiscard]] Answer<HasseDiagram> run(HasseRequest request);
[[nodiscard]] Answer<Capacity> run(CapacityRequest request);

struct NeighboursRequest : Request, Input {
  std::optional<long> neighbours;
  std::optional<Rational> train;
  std::optional<VoteTies> vote_ties;
  std::optional<long> max_work_seconds;
};

[[nodiscard]] Answer<NeighbourResult> run(NeighboursRequest request);

}  // namespace overfit::jobs
