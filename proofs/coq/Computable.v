(** Programs on words of bits, each proved equal to a quantity of the theorems. *)
From Overfit Require Import Definitions Counting Ladder Sauer Occam Pessimistic.
From Overfit Require Import SplittingConnectivity Rival Words.

Definition G_of (n j : int) (e : nat) (s : int) : nat :=
  sumn [seq 'C(e, i) * choose (n - e%:Z) (j - i%:Z) | i <- iota 0 e.+1 & (i%:Z <= s)%R].

Lemma G_computed n j e s : G n j e s = G_of n j e s.
Proof. by rewrite /G_of sumnE big_map big_filter. Qed.

Section Computable.
Variables (L l : nat) (M : seq bitseq).
Hypothesis ok : well_formed L M.
Implicit Types (a b x : bitseq) (eps : rat).
Local Notation as_set := (as_set L).
Local Notation A := (family_of L M).

Definition size_of a := how_many L (bit a).
Definition common a x := how_many L (fun i => bit a i && bit x i).
Definition within b a := every L (fun i => bit b i ==> bit a i).
Definition ways_of (e : pred bitseq) := count e [seq x <- words L | size_of x == l].

Lemma size_computed a : #|as_set a| = size_of a.
Proof. by apply: card_how_many => i; rewrite inE. Qed.

Lemma common_computed a x : #|as_set a :&: as_set x| = common a x.
Proof. by apply: card_how_many => i; rewrite !inE. Qed.

Lemma within_computed b a : (as_set b \subset as_set a) = within b a.
Proof. by apply/subsetP/everyP => sub i; move: (sub i); rewrite !inE => /implyP. Qed.

Lemma Pr_computed E e : (forall x, E (as_set x) = e x) -> Pr l E = share L l (ways_of e).
Proof.
move=> same; congr share; rewrite ways_sum big_sets /ways_of -sumn_count sumnE big_map big_filter.
by apply: eq_big => x; rewrite ?size_computed ?same.
Qed.

(** ** The ladder *)

Definition overfits_of eps a x : bool :=
  let: (t, n) := (common a x, size_of x) in
  (eps <= (size_of a - t)%:R / (L - n)%:R - t%:R / n%:R)%R.
Definition minimises_of x a : bool := all (fun b => common a x <= common b x) M.

Definition single_count eps (m : nat) := G_of L l m (threshold L l eps m).
Definition pessimistic_count eps :=
  ways_of (fun x => has (minimises_of x) [seq a <- M | overfits_of eps a x]).
Definition uniform_count eps := ways_of (fun x => has (fun a => overfits_of eps a x) M).
Definition union_count eps := sumn [seq single_count eps (size_of a) | a <- M].
Definition vc_count eps := size M * foldr maxn 0 [seq single_count eps m | m <- iota 0 L.+1].

Lemma overfits_computed eps a x : overfits eps (as_set a) (as_set x) = overfits_of eps a x.
Proof.
rewrite /overfits /delta /error_rate -setDE cardsD [#|~: _|]cardsCs setCK card_ord.
by rewrite common_computed !size_computed.
Qed.

Theorem single_computed eps m : H L l eps m = share L l (single_count eps m).
Proof. by rewrite /H G_computed. Qed.

Theorem pessimistic_computed eps mu :
  is_pessimistic l A mu -> R l eps mu = share L l (pessimistic_count eps).
Proof.
move/R_pessimistic->; apply: Pr_computed => x.
rewrite /minimiser_overfits /minimises; under eq_existsb do rewrite -andbA.
rewrite exists_family !has_count count_filter; congr (0 < _); apply: eq_count => a /=.
rewrite overfits_computed; congr (_ && _); apply: negb_inj.
rewrite negb_forall_in exists_family -has_predC.
by apply: eq_has => b; rewrite !common_computed.
Qed.

Theorem uniform_computed eps : uniform l eps A = share L l (uniform_count eps).
Proof.
by apply: Pr_computed => x; rewrite exists_family; apply: eq_has => a; apply: overfits_computed.
Qed.

Theorem union_computed eps : union_bound l eps A = share L l (union_count eps).
Proof.
rewrite /union_bound -share_sum sum_family //; congr (share _ _ (sumn _)).
by apply: eq_map => a; rewrite size_computed G_computed.
Qed.

Theorem vc_computed eps : vc_bound l eps A = share L l (vc_count eps).
Proof.
have [distinct sized] := andP ok.
rewrite /vc_bound /worst_H -share_max card_family_of // undup_id // /share mulrA -natrM.
by rewrite /vc_count foldrE big_map; under eq_bigr do rewrite G_computed.
Qed.

(** ** Sauer's lemma *)

Definition trace x a : bitseq := mkseq (fun i => bit a i && bit x i) L.
Definition shatters_of x : bool := 2 ^ size_of x <= size (undup (map (trace x) M)).
Definition capacity_of := foldr maxn 0 [seq size_of x | x <- words L & shatters_of x].
Definition sauer_sum_of h := sumn [seq 'C(L, i) | i <- iota 0 h.+1].

Lemma shatters_computed x : shatters A (as_set x) = shatters_of x.
Proof.
have traced a : as_set (trace x a) = as_set a :&: as_set x.
  by apply/setP => i; rewrite !inE /bit nth_mkseq.
rewrite /shatters /shatters_of -size_computed -card_powerset -(@card_family_of L); last first.
  by rewrite all_map; apply/allP => a _; rewrite /= size_mkseq.
have -> : family_of L (map (trace x) M) = [set S :&: as_set x | S in A].
  apply/setP => S; rewrite inE -map_comp; apply/mapP/imsetP => [[a aM ->]|[P]].
    by exists (as_set a); rewrite /= ?traced // inE map_f.
  by rewrite inE => /mapP[a aM ->] ->; exists a; rewrite /= ?traced.
rewrite (geq_leqif (subset_leqif_card _)) //.
by apply/subsetP => _ /imsetP[S _ ->]; rewrite inE subsetIr.
Qed.

Theorem capacity_computed : capacity A = capacity_of.
Proof.
rewrite /capacity big_sets /capacity_of foldrE big_map big_filter.
by apply: eq_big => x; rewrite ?shatters_computed ?size_computed.
Qed.

Theorem sauer_sum_computed h : sauer_sum L h = sauer_sum_of h.
Proof. by rewrite /sauer_sum_of sumnE big_map. Qed.

(** ** Occam's razor *)

(** Whether a column is unlikely, tabulated by its training errors. *)
Definition unlikely_table level a : bitseq :=
  let most := (level * 'C(L, l)%:R : rat)%R in
  mkseq (fun t => (G_of L l (size_of a) t)%:R <= most)%R L.+1.
Definition occam_count (weight : bitseq -> rat) (eta : rat) :=
  let tables := [seq (a, unlikely_table (eta * weight a) a) | a <- M] in
  ways_of (fun x => has (fun '(a, table) => bit table (common a x)) tables).

Theorem occam_computed prior weight eta : {in M, forall a, prior (as_set a) = weight a} ->
  Pr l (occam_fails l A prior eta) = share L l (occam_count weight eta).
Proof.
move=> same; apply: Pr_computed => x; rewrite /occam_fails exists_family has_map.
apply: eq_in_has => a /same->; rewrite /preim [RHS]nth_mkseq.
  by rewrite /unlikely G_computed common_computed size_computed.
by rewrite ltnS -common_computed -[X in _ <= X]card_ord max_card.
Qed.

(** ** Splitting and connectivity *)

Definition adds (i : nat) a b := every L (fun j => bit b j == (j == i) || bit a j).
Definition in_upper a (i : nat) := ~~ bit a i && has (adds i a) M.
Definition in_inferior a (i : nat) := has (fun b => within b a && (~~ bit b i && bit a i)) M.
Definition upper_of a := how_many L (in_upper a).
Definition inferiority_of a := how_many L (in_inferior a).
Definition T_of eps (m u r : nat) :=
  G_of (L%:Z - u%:Z - r%:Z) (l%:Z - u%:Z) (m - r) (threshold L l eps m).
Definition sc_count eps := sumn [seq T_of eps (size_of a) (upper_of a) (inferiority_of a) | a <- M].

Lemma in_upper_computed a i : (i \in Up A (as_set a)) = in_upper a i.
Proof.
rewrite !inE -has_pred1 has_map; congr (_ && _).
apply: eq_has => b; apply/eqP/everyP => [/setP same j|same].
  by move: (same j); rewrite !inE => ->.
by apply/setP => j; rewrite !inE; apply/eqP/same.
Qed.

Lemma in_inferior_computed a i : (i \in Inf A (as_set a)) = in_inferior a i.
Proof.
apply/bigcupP/hasP => [[S /andP[]]|[b bM /andP[ba differ]]].
  by rewrite inE => /mapP[b bM ->]; rewrite within_computed !inE => ba; exists b; rewrite ?ba.
by exists (as_set b); rewrite !inE // map_f // within_computed.
Qed.

Theorem upper_computed a : #|Up A (as_set a)| = upper_of a.
Proof. exact/card_how_many/in_upper_computed. Qed.

Theorem inferiority_computed a : #|Inf A (as_set a)| = inferiority_of a.
Proof. exact/card_how_many/in_inferior_computed. Qed.

Theorem sc_computed eps : sc_bound l eps A = share L l (sc_count eps).
Proof.
rewrite /sc_bound sum_family //; congr (share _ _ (sumn _)); apply: eq_map => a.
by rewrite /T size_computed upper_computed inferiority_computed G_computed.
Qed.

(** ** One rival *)

Definition duel_term_of eps (m u r alpha beta g tie : nat) : nat :=
  let s := threshold L l eps m in
  sumn [seq sumn [seq 'C(beta, i) * 'C(alpha, j) *
                      G_of (L%:Z - u%:Z - r%:Z - beta%:Z - alpha%:Z) (l%:Z - u%:Z - i%:Z - j%:Z)
                        (m - r - beta) (s - i%:Z)
                 | j <- iota 0 alpha.+1 & i + tie <= j + g] | i <- iota 0 beta.+1].
Definition rival_term_of eps a c :=
  duel_term_of eps (size_of a) (upper_of a) (inferiority_of a)
    (how_many L (fun i => [&& ~~ in_upper a i, ~~ bit a i & bit c i]))
    (how_many L (fun i => [&& ~~ in_inferior a i, ~~ bit c i & bit a i]))
    (how_many L (fun i => bit c i && in_upper a i)) (size_of a < size_of c).
Definition rival_count eps rivals :=
  sumn [seq foldr (fun c => minn (rival_term_of eps a c))
              (T_of eps (size_of a) (upper_of a) (inferiority_of a)) rivals | a <- M].

(** The columns that are no other column plus one object. *)
Definition sources_of :=
  [seq c <- M | every L (fun i => ~~ has (fun b => ~~ bit b i && adds i b c) M)].

Lemma duel_term_computed eps m u r alpha beta g tie :
  duel_term L l eps m u r alpha beta g tie = duel_term_of eps m u r alpha beta g tie.
Proof.
rewrite /duel_term_of sumnE big_map; apply: eq_bigr => i _.
by rewrite sumnE big_map big_filter; apply: eq_bigr => j _; rewrite G_computed.
Qed.

Lemma rival_term_computed eps a c :
  rival_term l eps A (as_set a) (as_set c) = rival_term_of eps a c.
Proof.
rewrite /rival_term duel_term_computed !size_computed upper_computed inferiority_computed.
congr duel_term_of; apply: card_how_many => i.
- by rewrite in_setD in_upper_computed !inE.
- by rewrite in_setD in_inferior_computed !inE.
by rewrite in_setI in_upper_computed inE.
Qed.

Theorem rival_computed eps rivals :
  rival_bound l eps A (map as_set rivals) = share L l (rival_count eps rivals).
Proof.
rewrite /rival_bound sum_family //; congr (share _ _ (sumn _)); apply: eq_map => a.
rewrite /T size_computed upper_computed inferiority_computed G_computed big_map.
by elim: rivals => [|c rest IH]; rewrite ?big_nil // big_cons IH rival_term_computed.
Qed.

(** So the number that is compared with the library's is a bound. *)
Corollary rival_with_sources eps mu : 0 < l < L -> is_erm l A mu ->
  (R l eps mu <= share L l (rival_count eps sources_of))%R.
Proof.
move=> proper_split erm; rewrite -rival_computed; apply: rival erm => // _ /mapP[c source ->].
by rewrite inE map_f //; move: source; rewrite mem_filter => /andP[].
Qed.

End Computable.
