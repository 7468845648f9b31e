(** The splitting-connectivity bound, for any ERM. *)
From Overfit Require Import Definitions Counting Hypergeometric SingleClassifier Pessimistic.

Section SplittingConnectivity.
Variables (L l : nat) (eps : rat) (A : {set {set 'I_L}}).
Hypothesis proper_split : 0 < l < L.
Implicit Types a b X : {set 'I_L}.

(** The sizes of these two sets are the upper connectivity u and the inferiority r. *)
Definition Up a : {set 'I_L} := [set x | (x \notin a) && (x |: a \in A)].
Definition Inf a : {set 'I_L} := \bigcup_(b in A | b \subset a) (a :\: b).

(** T(m, u, r) = G(L - u - r, l - u, m - r, s(m)). Here l - u may be negative, and r <= m. *)
Definition T (m u r : nat) : nat :=
  G (L%:Z - u%:Z - r%:Z) (l%:Z - u%:Z) (m - r) (threshold L l eps m).

Definition sc_bound : rat := share L l (\sum_(a in A) T #|a| #|Up a| #|Inf a|).

Lemma Inf_subset a : Inf a \subset a.
Proof. by apply/bigcupsP => b _; apply: subsetDl. Qed.

(** Otherwise the neighbour above would tie with a, and have more errors. *)
Lemma Up_in_training X a : worst_minimiser A X a -> Up a \subset X.
Proof.
case=> /andP[_ least] most; apply/subsetP => x /setIdP[xa neighbour].
apply/negPn/negP => xX; suff /most : minimises A X (x |: a) by rewrite cardsU1 xa ltnn.
by rewrite /minimises neighbour setIUl (@disjoint_setI0 _ [set x]) ?disjoints1 // set0U.
Qed.

(** Otherwise a column below would have fewer training errors. *)
Lemma Inf_in_control X a : minimises A X a -> X \subset ~: Inf a.
Proof.
case/andP=> _ /forall_inP least; apply/subsetP => x xX; rewrite inE.
apply/bigcupP => -[b /andP[/least fewer ba] /setDP[xa xb]].
have /eqP/setP/(_ x) : b :&: X == a :&: X by rewrite eqEcard setSI.
by rewrite !inE xa xX (negbTE xb).
Qed.

Let suits a X :=
  [&& Up a \subset X, X \subset ~: Inf a & (#|a :&: X|%:Z <= threshold L l eps #|a|)%R].

(** Without Up a, such a training set is an (l - u)-subset of the L - u - r free objects. *)
Lemma ways_suits a : ways l (suits a) <= T #|a| #|Up a| #|Inf a|.
Proof.
case: (ltnP l #|Up a|) => [many|few].
  rewrite ways_sum big1 // => X /eqP Xl; rewrite /suits.
  by case: (boolP (Up a \subset X)) => // /subset_leq_card; rewrite Xl leqNgt many.
have a_Up : a \subset ~: Up a by apply/subsetP => x xa; rewrite !inE xa.
pose free := ~: Up a :\: Inf a.
have size_free : (L%:Z - #|Up a|%:Z - #|Inf a|%:Z)%R = #|free|.
  have below := subset_trans (Inf_subset a) a_Up; rewrite cardsDS //.
  by move: (subset_leq_card below) (cardsC (Up a)); rewrite card_ord; lia.
rewrite /T size_free subzn // -(cardsDS (Inf_subset a)) -hypergeometric_count ?setSD //.
rewrite /ways -(@card_in_imset _ _ (fun X => X :\: Up a)); last first.
  move=> X Y /setIdP[_ /andP[/setIidPr UX _]] /setIdP[_ /andP[/setIidPr UY _]] same.
  by rewrite -(setID X (Up a)) UX same -{1}UY setID.
apply/subset_leq_card/subsetP => _ /imsetP[X /setIdP[/eqP Xl /and3P[UX XI over]] ->].
rewrite inE cardsDS // Xl eqxx /free !setDE setIC setIS //=.
by apply: le_trans over; apply/subset_leq_card/setISS; [apply: subsetIl|apply: subsetIr].
Qed.

Lemma minimiser_overfits_le_sc : (Pr l (minimiser_overfits A eps) <= sc_bound)%R.
Proof.
apply/le_share/leq_trans; last by apply: leq_sum => a _; apply: ways_suits.
apply: leq_trans (ways_exists l A suits); apply: le_ways => X Xl over.
have [|a worst] := @worst_minimiser_exists _ A X.
  by case/existsP: over => b /andP[/andP[bA _] _]; apply/set0Pn; exists b.
have [least _] := worst; apply/exists_inP; exists a; first by case/andP: least.
rewrite /suits Up_in_training // Inf_in_control // -overfits_threshold //.
by rewrite (worst_minimiser_overfits eps worst).
Qed.

Theorem splitting_connectivity mu : is_erm l A mu -> (R l eps mu <= sc_bound)%R.
Proof. by move/(R_erm eps)/le_trans; apply; apply: minimiser_overfits_le_sc. Qed.

End SplittingConnectivity.
