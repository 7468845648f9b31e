(** One classifier overfits with a hypergeometric tail, for any rational eps. *)
From Overfit Require Import Definitions Counting Hypergeometric.
Local Open Scope ring_scope.

(** [floor x] is the greatest integer that is at most x. *)
Lemma le_floor (z : int) (x : rat) : (z <= floor x) = (z%:~R <= x).
Proof.
rewrite lez_divRL ?denq_gt0 // -[x in RHS]divq_num_den.
by rewrite ler_pdivl_mulr ?ltr0z ?denq_gt0 // -intrM ler_int.
Qed.

Lemma solve_for_train_errors (eps t c l k : rat) : 0 < l -> 0 < k ->
  (eps <= c / k - t / l) = (t <= l * (t + c - eps * k) / (l + k)).
Proof.
move=> l0 k0; rewrite ler_subr_addl !ler_pdivl_mulr ?addr_gt0 //.
rewrite -addrA !mulrDr [t * l]mulrC ler_add2l -mulrDr -ler_pdivr_mull //.
by rewrite ler_subr_addr mulrDl mulrA [l^-1 * t]mulrC.
Qed.

Section SingleClassifier.
Variables L l : nat.
Hypothesis proper_split : (0 < l < L)%N.
Implicit Types (a X : {set 'I_L}) (eps : rat).

(** delta >= eps exactly when there are at most s(m) training errors. *)
Theorem overfits_threshold eps a X : #|X| = l ->
  overfits eps a X = (#|a :&: X|%:Z <= threshold L l eps #|a|).
Proof.
move=> Xl; have [l0 lL] := andP proper_split.
have Xk : #|~: X| = (L - l)%N by rewrite cardsCs setCK card_ord Xl.
rewrite le_floor /overfits /delta /error_rate Xl Xk solve_for_train_errors ?ltr0n ?subn_gt0 //.
by rewrite -!natrD -setDE cardsID subnKC // ltnW.
Qed.

Lemma ways_overfits eps a : ways l (overfits eps a) = G L l #|a| (threshold L l eps #|a|).
Proof. by rewrite -ways_train_errors; apply: eq_ways => X; apply: overfits_threshold. Qed.

Theorem single_classifier eps a : Pr l (overfits eps a) = H L l eps #|a|.
Proof. by rewrite /Pr ways_overfits. Qed.

End SingleClassifier.
