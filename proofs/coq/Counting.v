(** Elementary facts about counting partitions. *)
From Overfit Require Import Definitions.

Section Counting.
Variables L l : nat.
Implicit Types (X : {set 'I_L}) (E F : pred {set 'I_L}).

Lemma ways_sum E : ways l E = \sum_(X : {set 'I_L} | #|X| == l) E X.
Proof. by rewrite /ways -sum1dep_card big_mkcondr; apply: eq_bigr => X _; case: (E X). Qed.

Lemma eq_ways E F : (forall X, #|X| = l -> E X = F X) -> ways l E = ways l F.
Proof. by move=> same; rewrite !ways_sum; apply: eq_bigr => X /eqP /same ->. Qed.

Lemma le_ways E F : (forall X, #|X| = l -> E X -> F X) -> ways l E <= ways l F.
Proof.
move=> EF; rewrite !ways_sum; apply: leq_sum => X /eqP /EF.
by case: (E X) => // ->.
Qed.

Lemma ways_exists (I : finType) (A : {set I}) (E : I -> pred {set 'I_L}) :
  ways l (fun X => [exists a in A, E a X]) <= \sum_(a in A) ways l (E a).
Proof.
rewrite ways_sum (eq_bigr _ (fun a _ => ways_sum (E a))) exchange_big /=.
apply: leq_sum => X _; case: exists_inP => [[a aA Ea]|//].
by rewrite (bigD1 a) //= Ea.
Qed.

Lemma le_share m n : m <= n -> (share L l m <= share L l n)%R.
Proof. by move=> mn; rewrite ler_wpmul2r ?invr_ge0 ?ler0n ?ler_nat. Qed.

Lemma share_sum (I : finType) (A : {set I}) (f : I -> nat) :
  share L l (\sum_(a in A) f a) = (\sum_(a in A) share L l (f a))%R.
Proof. by rewrite /share natr_sum mulr_suml. Qed.

Lemma share_max (I : Type) (r : seq I) (f : I -> nat) :
  share L l (\max_(i <- r) f i) = \big[Num.max/0%R]_(i <- r) share L l (f i).
Proof.
apply: big_morph => [m n|]; last by rewrite /share mul0r.
by case: (leqP m n) => [|/ltnW] /le_share; [move/max_r | move/max_l].
Qed.

Lemma le_Pr E F : (forall X, #|X| = l -> E X -> F X) -> (Pr l E <= Pr l F)%R.
Proof. by move/le_ways/le_share. Qed.

Lemma Pr_exists (I : finType) (A : {set I}) (E : I -> pred {set 'I_L}) :
  (Pr l (fun X => [exists a in A, E a X]) <= \sum_(a in A) Pr l (E a))%R.
Proof. by rewrite -share_sum; apply/le_share/ways_exists. Qed.

(** [Pr] is normalised. *)
Lemma Pr_certain : l <= L -> Pr l (fun _ : {set 'I_L} => true) = 1%R.
Proof.
move=> lL; rewrite /Pr /share /ways (eq_finset _ (fun X => andbT _)) card_draws card_ord.
by rewrite divff // pnatr_eq0 -lt0n bin_gt0.
Qed.

End Counting.
