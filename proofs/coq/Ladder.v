(** R <= uniform <= union <= VC, for any learner. *)
From Overfit Require Import Definitions Counting SingleClassifier Sauer.
Local Open Scope ring_scope.

Section Ladder.
Variables (L l : nat) (eps : rat) (A : {set {set 'I_L}}).
Hypothesis proper_split : (0 < l < L)%N.

Definition union_bound : rat := \sum_(a in A) H L l eps #|a|.
Definition worst_H : rat := \big[Num.max/0]_(0 <= m < L.+1) H L l eps m.
Definition vc_bound : rat := #|A|%:R * worst_H.

Lemma H_le_worst (a : {set 'I_L}) : H L l eps #|a| <= worst_H.
Proof.
have few : (#|a| < L.+1)%N by rewrite ltnS -[X in (_ <= X)%N]card_ord max_card.
by rewrite /worst_H -share_max big_mkord le_share // (bigmax_sup (Ordinal few)).
Qed.

Lemma uniform_le_union : uniform l eps A <= union_bound.
Proof.
apply: le_trans (Pr_exists l A (overfits eps)) _.
by apply: ler_sum => a _; rewrite single_classifier.
Qed.

Lemma union_le_vc : union_bound <= vc_bound.
Proof. by rewrite /vc_bound mulr_natl -sumr_const; apply: ler_sum => a _; apply: H_le_worst. Qed.

Theorem ladder mu : is_learner l A mu ->
  [/\ R l eps mu <= uniform l eps A, uniform l eps A <= union_bound & union_bound <= vc_bound].
Proof.
move=> learner; split; [|exact: uniform_le_union|exact: union_le_vc].
by apply: le_Pr => X /learner chosen over; apply/exists_inP; exists (mu X).
Qed.

(** The first step is an equality for a learner that takes the column that overfits most. *)
Theorem uniform_attained mu : is_learner l A mu ->
  (forall (X : {set 'I_L}) a, #|X| = l -> a \in A -> delta a X <= delta (mu X) X) ->
  R l eps mu = uniform l eps A.
Proof.
move=> learner most; congr share; apply: eq_ways => X Xl.
apply/idP/exists_inP => [over|[a aA over]]; first by exists (mu X); rewrite ?learner.
exact: le_trans over (most X a Xl aA).
Qed.

(** With Sauer's lemma, the capacity may stand in for the number of columns. *)
Corollary vc_le_sauer h : (capacity A <= h)%N -> vc_bound <= (sauer_sum L h)%:R * worst_H.
Proof.
by move/sauer=> few; rewrite ler_wpmul2r ?ler_nat // /worst_H -share_max divr_ge0 ?ler0n.
Qed.

End Ladder.
