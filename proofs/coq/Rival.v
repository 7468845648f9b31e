(** The splitting-connectivity bound with one rival for each column, for any ERM. *)
From Overfit Require Import Definitions Counting Cells SingleClassifier Pessimistic.
From Overfit Require Import SplittingConnectivity.

Section Rival.
Variables (L l : nat) (eps : rat).
Implicit Types a c P I X : {set 'I_L}.

(** The duel of a with c: P is in training, I is in control, a overfits, and c has at least [tie]
    more training errors than a. *)
Definition duel P I (tie : nat) a c X : bool :=
  [&& P \subset X, X \subset ~: I, (#|a :&: X|%:Z <= threshold L l eps #|a|)%R
    & #|a :&: X| + tie <= #|c :&: X|].

(** The sum over i <= beta and j <= alpha, with i + tie <= j + g, of
    C(beta, i) C(alpha, j) G(L - u - r - beta - alpha, l - u - i - j, m - r - beta, s(m) - i). *)
Definition duel_term (m u r alpha beta g tie : nat) : nat :=
  \sum_(0 <= i < beta.+1) \sum_(0 <= j < alpha.+1 | i + tie <= j + g)
    'C(beta, i) * 'C(alpha, j) *
    G (L%:Z - u%:Z - r%:Z - beta%:Z - alpha%:Z) (l%:Z - u%:Z - i%:Z - j%:Z) (m - r - beta)
      (threshold L l eps m - i%:Z).

Lemma card_sum X : #|X| = \sum_x (x \in X).
Proof. by rewrite -sum1_card big_mkcond; apply: eq_bigr => x _; case: (x \in X). Qed.

Section Count.
Variables (P I a c : {set 'I_L}) (tie : nat).
Hypotheses (P_right : P \subset ~: a) (I_wrong : I \subset a).

Let own := a :\: c :\: I.
Let other := c :\: a :\: P.
Let both := a :&: c :\: I.
Let cells := [:: P; I; own; other; both].

Let allowed (t : seq nat) : bool :=
  if t is [:: p, q, i, j, n & _] then
    [&& p == #|P|, q == 0, i + tie <= j + #|c :&: P| & (n%:Z <= threshold L l eps #|a| - i%:Z)%R]
  else false.

(** Decides a claim about one object x by its membership of each set. *)
Ltac by_membership x :=
  move/subsetP/(_ x)/implyP: P_right; move/subsetP/(_ x)/implyP: I_wrong; rewrite !inE;
  case: (x \in P) (x \in I) (x \in a) (x \in c) => [] [] [] [].

Lemma duel_by_cells X : duel P I tie a c X = allowed [seq #|S :&: X| | S <- cells].
Proof.
rewrite /duel /= (subset_leqif_cards (subsetIl P X)) (sameP eqP setIidPl).
rewrite cards_eq0 setI_eq0 disjoint_sym disjoints_subset.
apply: andb_id2l => /subsetP PX; apply: andb_id2l => /subsetP XI.
have [-> ->] : #|a :&: X| = #|own :&: X| + #|both :&: X| /\
               #|c :&: X| = #|other :&: X| + #|c :&: P| + #|both :&: X|.
  split; rewrite !card_sum -!big_split /=; apply: eq_bigr => x _;
    move/implyP: (PX x); move/implyP: (XI x); by_membership x; by case: (x \in X).
by rewrite andbC addnAC leq_add2r ler_subr_addl.
Qed.

(** So one may draw from a duel with this weight, as the estimates of deep tails do. *)
Theorem ways_duel :
  ways l (duel P I tie a c) = duel_term #|a| #|P| #|I| #|other| #|own| #|c :&: P| tie.
Proof.
have disjoint_cells : apart setT cells.
  by apply/and5P; split; rewrite /= ?andbT; apply/subsetP => x; by_membership x.
have sizes : #|a| = #|I| + #|own| + #|both|.
  by rewrite !card_sum -!big_split /=; apply: eq_bigr => x _; by_membership x.
have := count_by_cells l allowed disjoint_cells; rewrite cardsT card_ord => counted.
apply: etrans (etrans _ counted) _.
  rewrite ways_sum big_mkcond; apply: eq_big => X; rewrite ?subsetT // duel_by_cells eqz_nat.
  by case: eqP.
rewrite [map _ _]/= (@by_cells_fixed #|P|) //; last by move=> p [|q [|i [|j [|n t]]]] // /andP[/eqP].
rewrite (@by_cells_fixed 0) //; last by move=> q [|i [|j [|n t]]] // /and3P[_ /eqP].
rewrite binn bin0 !mul1n subr0 /duel_term /G [by_cells _ _ _ _]/= eqxx.
have -> : #|a| - #|I| - #|own| = #|both| by rewrite sizes -addnA !addKn.
apply: eq_bigr => i _; rewrite big_distrr [RHS]big_mkcond; apply: eq_bigr => j _ /=.
case: (i + tie <= _); last by rewrite big1 ?muln0 // => n _; rewrite muln0.
rewrite mulnA [in RHS]big_mkcond; congr muln; apply: eq_bigr => n _ /=.
by case: (_ <= _)%R; rewrite ?mul1n ?muln0.
Qed.

End Count.

Variable A : {set {set 'I_L}}.
Hypothesis proper_split : 0 < l < L.

(** Whichever column an ERM chooses, if it overfits then it is in this duel with every rival. *)
Theorem erm_duel X a c : #|X| = l -> minimises A X a -> overfits eps a X -> c \in A ->
  duel set0 (Inf A a) 0 a c X.
Proof.
move=> Xl least over cA; rewrite /duel sub0set Inf_in_control // -overfits_threshold // over addn0.
by case/andP: least => _ /forall_inP; apply.
Qed.

(** Under pessimistic ERM, Up a is in training too, and a rival with more errors wins a tie. *)
Theorem pessimistic_duel X a c : #|X| = l -> worst_minimiser A X a -> overfits eps a X -> c \in A ->
  duel (Up A a) (Inf A a) (#|a| < #|c|) a c X.
Proof.
move=> Xl worst over cA; have [least most] := worst; rewrite /duel Up_in_training //.
case/and4P: (erm_duel Xl least over cA) => _ -> -> /=; case: ltnP => // more _.
rewrite addn1 ltnNge; apply: contraL more => ties; rewrite -leqNgt most // /minimises cA.
by case/andP: least => _ /forall_inP fewest; apply/forall_inP => b /fewest; apply: leq_trans.
Qed.

Definition rival_term a c : nat :=
  duel_term #|a| #|Up A a| #|Inf A a| #|c :\: a :\: Up A a| #|a :\: c :\: Inf A a|
    #|c :&: Up A a| (#|a| < #|c|).

(** Each column takes the least of its terms, or T(m, u, r) if that is less still. *)
Definition rival_bound (rivals : seq {set 'I_L}) : rat :=
  share L l (\sum_(a in A)
    \big[minn/T L l eps #|a| #|Up A a| #|Inf A a|]_(c <- rivals) rival_term a c).

Theorem rival_below_sc rivals : (rival_bound rivals <= sc_bound l eps A)%R.
Proof.
apply/le_share/leq_sum => a _.
by elim/big_rec: _ => // c least _; rewrite geq_min orbC => ->.
Qed.

Lemma minimiser_overfits_le_rival rivals :
  {subset rivals <= A} -> (Pr l (minimiser_overfits A eps) <= rival_bound rivals)%R.
Proof.
move=> columns; apply: le_share.
pose wins a X := [&& minimises A X a, [forall (b | minimises A X b), #|b| <= #|a|] & overfits eps a X].
have winner a X : wins a X -> worst_minimiser A X a /\ overfits eps a X.
  by case/and3P=> least /forall_inP.
apply: (@leq_trans (\sum_(a in A) ways l (wins a))).
  apply: leq_trans (ways_exists l A wins); apply: le_ways => X Xl over.
  have [|a worst] := @worst_minimiser_exists _ A X.
    by case/existsP: over => b /andP[/andP[bA _] _]; apply/set0Pn; exists b.
  have [least most] := worst; apply/exists_inP; exists a; first by case/andP: least.
  by rewrite /wins least (worst_minimiser_overfits eps worst) over andbT; apply/forall_inP.
apply: leq_sum => a aA; rewrite big_seq; elim/big_rec: _ => [|c least /columns cA below].
  apply: leq_trans (ways_suits eps A proper_split a); apply: le_ways => X Xl /winner[worst over].
  by case/and4P: (pessimistic_duel Xl worst over aA) => -> -> ->.
rewrite leq_min below andbT /rival_term -ways_duel ?Inf_subset //.
  by apply: le_ways => X Xl /winner[worst over]; apply: pessimistic_duel.
by apply/subsetP => x /setIdP[xa _]; rewrite inE.
Qed.

(** The rivals may be any columns. The library takes the sources. *)
Theorem rival rivals mu :
  {subset rivals <= A} -> is_erm l A mu -> (R l eps mu <= rival_bound rivals)%R.
Proof. by move=> columns /(R_erm eps)/le_trans; apply; apply: minimiser_overfits_le_rival. Qed.

End Rival.
