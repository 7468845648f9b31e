(** Sauer's lemma, through Pajor's: a family shatters at least as many sets as it has columns. *)
From Overfit Require Import Definitions.

Section Sauer.
Variable L : nat.
Implicit Types (a S P : {set 'I_L}) (A B : {set {set 'I_L}}).

(** The columns show every pattern of errors on S. *)
Definition shatters A S : bool := powerset S \subset [set a :&: S | a in A].
Definition capacity A : nat := \max_(S | shatters A S) #|S|.
Definition sauer_sum (h : nat) : nat := \sum_(0 <= i < h.+1) 'C(L, i).

Lemma shattersP A S :
  reflect (forall P, P \subset S -> exists2 a, a \in A & P = a :&: S) (shatters A S).
Proof.
apply: (iffP subsetP) => shown P; last by rewrite inE => /shown /imsetP.
by move=> PS; apply/imsetP/shown; rewrite inE.
Qed.

Let shattered A := [set S | shatters A S].
Let side A x (errs : bool) := [set a in A | (x \in a) == errs].

Lemma shattered_side A x errs S :
  S \in shattered (side A x errs) -> S \in shattered A /\ x \notin S.
Proof.
rewrite !inE => /shattersP shown; split.
  by apply/shattersP => P /shown[a /setIdP[aA _] ->]; exists a.
apply/negP => xS; case: errs shown => [/(_ _ (sub0set S))|/(_ _ (subxx S))];
  by case=> a /setIdP[_ /eqP xa] /setP/(_ x); rewrite !inE xa xS.
Qed.

Lemma shattered_sides A x S :
  (forall errs, S \in shattered (side A x errs)) -> x |: S \in shattered A.
Proof.
move=> both; rewrite inE; apply/shattersP => P PS.
have := both (x \in P); rewrite inE => /shattersP/(_ (P :\ x))[]; first by rewrite subDset.
move=> a /setIdP[aA /eqP xa] /setP same; exists a => //; apply/setP => y.
by move: (same y); rewrite !inE; case: eqP => [->|] //=; rewrite andbT.
Qed.

Lemma shattered_split A x :
  #|shattered (side A x true)| + #|shattered (side A x false)| <= #|shattered A|.
Proof.
rewrite -cardsUI -(cardsID [set S : {set 'I_L} | x \in S] (shattered A)) addnC leq_add //.
  rewrite -(@card_in_imset _ _ (fun S => x |: S)).
    apply/subset_leq_card/subsetP => _ /imsetP[S /setIP[S1 S0] ->].
    by rewrite in_setI shattered_sides ?inE ?eqxx //; case.
  move=> S P /setIP[/shattered_side[_ xS] _] /setIP[/shattered_side[_ xP] _] same.
  by rewrite -(setU1K xS) same setU1K.
apply/subset_leq_card/subsetP => S.
by case/setUP => /shattered_side[SA xS]; rewrite in_setD SA inE xS.
Qed.

Lemma pajor A : #|A| <= #|[set S | shatters A S]|.
Proof.
have [n] := ubnP #|A|; elim: n A => // n IH A small.
case: (leqP #|A| 1) => [single|/card_gt1P[a [b [aA bA ab]]]].
  case: (set_0Vmem A) => [->|[a aA]]; first by rewrite cards0.
  apply: leq_trans single _; apply/card_gt0P; exists set0; rewrite inE.
  by apply/shattersP => P; rewrite subset0 => /eqP->; exists a; rewrite ?setI0.
have /existsP[x differ] : [exists x, (x \in a) != (x \in b)].
  by rewrite -negb_forall; apply: contra ab => /forallP same; apply/eqP/setP => x; apply/eqP.
have filled errs : 0 < #|side A x errs|.
  apply/card_gt0P; case E: ((x \in a) == errs); [exists a|exists b]; rewrite inE ?aA ?bA //.
  by move: differ E; case: (x \in a) (x \in b) errs => [] [] [].
have sides : #|A| = #|side A x true| + #|side A x false|.
  rewrite -(cardsID [set S : {set 'I_L} | x \in S] A).
  by congr (_ + _); apply: eq_card => c; rewrite !inE ?eqb_id // eqbF_neg andbC.
apply: leq_trans (shattered_split A x); rewrite sides.
by apply: leq_add; apply: IH; move: (filled true) (filled false); lia.
Qed.

Theorem sauer A h : capacity A <= h -> #|A| <= sauer_sum h.
Proof.
move/bigmax_leqP => small; apply: leq_trans (pajor A) _.
rewrite /sauer_sum big_mkord -sum1dep_card.
rewrite (partition_big (fun S => inord #|S| : 'I_h.+1) predT) //=.
apply: leq_sum => i _; rewrite sum1dep_card -[X in 'C(X, _)]card_ord -card_draws.
apply/subset_leq_card/subsetP => S; rewrite !inE => /andP[/small Sh /eqP<-].
by rewrite inordK.
Qed.

End Sauer.
