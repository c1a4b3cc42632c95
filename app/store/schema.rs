//! The tables as diesel sees them. The test `schema_matches_migrations` holds this file to the database.

diesel::table! {
    adjustments (id) {
        id -> Int8,
        event_id -> Int8,
        player_id -> Int8,
        round -> Int4,
        points -> Int4,
        reason -> Text,
        stage -> Int4,
    }
}

diesel::table! {
    archive_marks (event_id) {
        event_id -> Int8,
        stages -> Jsonb,
    }
}

diesel::table! {
    armies (id) {
        id -> Int8,
        event_id -> Int8,
        player_id -> Int8,
        position -> Int4,
        nation -> Nullable<Text>,
        side -> Nullable<Text>,
        modifier -> Nullable<Int4>,
    }
}

diesel::table! {
    army_lists (army_id) {
        army_id -> Int8,
        event_id -> Int8,
        approval -> Jsonb,
        status -> Text,
        version -> Int8,
    }
}

diesel::table! {
    arrangements (id) {
        id -> Int8,
        event_id -> Int8,
        kind -> Text,
        round -> Nullable<Int4>,
        a -> Int8,
        b -> Nullable<Int8>,
        table_number -> Nullable<Int4>,
    }
}

diesel::table! {
    awards (id) {
        id -> Int8,
        event_id -> Int8,
        player_id -> Int8,
        title -> Text,
    }
}

diesel::table! {
    bench (player_id, round) {
        event_id -> Int8,
        round -> Int4,
        player_id -> Int8,
        reason -> Jsonb,
    }
}

diesel::table! {
    carried_links (event_id, digest) {
        event_id -> Int8,
        player_id -> Int8,
        digest -> Bytea,
        generation -> Int4,
    }
}

diesel::table! {
    credentials (id) {
        id -> Int8,
        organiser_id -> Int8,
        secret_hash -> Bytea,
        created_at -> Timestamptz,
        expires_at -> Nullable<Timestamptz>,
        label -> Nullable<Text>,
    }
}

diesel::table! {
    erasures (mark) {
        mark -> Bytea,
    }
}

diesel::table! {
    events (id) {
        id -> Int8,
        slug -> Text,
        settings -> Jsonb,
        pack -> Text,
        closed -> Bool,
        hall -> Jsonb,
        version -> Int8,
        revision -> Int8,
        created_at -> Timestamptz,
        handouts -> Jsonb,
        keeper_id -> Int8,
    }
}

diesel::table! {
    events_to_link (event_id) {
        event_id -> Int8,
    }
}

diesel::table! {
    games (id) {
        id -> Int8,
        event_id -> Int8,
        round -> Int4,
        table_number -> Int4,
        a -> Int8,
        b -> Int8,
        army_a -> Nullable<Int8>,
        army_b -> Nullable<Int8>,
        same_side -> Bool,
        origin -> Text,
        pinned -> Bool,
        report_a -> Nullable<Jsonb>,
        report_b -> Nullable<Jsonb>,
        result -> Nullable<Jsonb>,
        postponed -> Bool,
        edited_by_own_player -> Bool,
        version -> Int8,
        staff_version -> Int8,
        kind -> Text,
    }
}

diesel::table! {
    hall_tables (event_id, number) {
        event_id -> Int8,
        number -> Int4,
        name -> Nullable<Text>,
        terrain -> Nullable<Text>,
        closed -> Bool,
    }
}

diesel::table! {
    history (event_id, revision) {
        event_id -> Int8,
        revision -> Int8,
        made_at -> Timestamptz,
        actor -> Nullable<Text>,
        summary -> Nullable<Text>,
        differences -> Nullable<Jsonb>,
        coded -> Nullable<Jsonb>,
    }
}

diesel::table! {
    installation (only_row) {
        only_row -> Bool,
        link_key -> Bytea,
    }
}

diesel::table! {
    list_files (event_id, army_id, digest) {
        event_id -> Int8,
        army_id -> Int8,
        digest -> Text,
        content -> Bytea,
    }
}

diesel::table! {
    list_settings (event_id) {
        event_id -> Int8,
        settings -> Jsonb,
        version -> Int8,
    }
}

diesel::table! {
    mission_pictures (event_id, digest) {
        event_id -> Int8,
        digest -> Text,
        content -> Bytea,
    }
}

diesel::table! {
    matches (id) {
        id -> Int8,
        event_id -> Int8,
        round -> Int4,
        a -> Int8,
        b -> Int8,
        state -> Jsonb,
        version -> Int8,
    }
}

diesel::table! {
    messages (event_id, id) {
        event_id -> Int8,
        id -> Int8,
        sent_at -> Timestamptz,
        content -> Jsonb,
    }
}

diesel::table! {
    organisers (id) {
        id -> Int8,
        email -> Text,
        email_key -> Text,
        password_hash -> Text,
        created_at -> Timestamptz,
        is_proved -> Bool,
    }
}

diesel::table! {
    outbox (id) {
        id -> Int8,
        event_id -> Nullable<Int8>,
        player_id -> Nullable<Int8>,
        organiser_id -> Nullable<Int8>,
        letter -> Jsonb,
        message_id -> Text,
        queued_at -> Timestamptz,
        tries -> Int4,
        due_at -> Nullable<Timestamptz>,
        claimed_until -> Nullable<Timestamptz>,
        failure -> Nullable<Text>,
    }
}

diesel::table! {
    packs (organiser_id, id) {
        organiser_id -> Int8,
        id -> Text,
        source -> Text,
    }
}

diesel::table! {
    people (id) {
        id -> Int8,
        keeper_id -> Int8,
        likely_id -> Nullable<Int8>,
    }
}

diesel::table! {
    person_entries (player_id) {
        player_id -> Int8,
        event_id -> Int8,
        person_id -> Int8,
        name_key -> Text,
    }
}

diesel::table! {
    placings (id) {
        id -> Int8,
        season_event_id -> Int8,
        person_id -> Int8,
        place -> Int4,
        name -> Text,
        name_key -> Text,
        email -> Nullable<Text>,
        email_key -> Nullable<Text>,
    }
}

diesel::table! {
    players (id) {
        id -> Int8,
        event_id -> Int8,
        entry -> Int4,
        name -> Text,
        club -> Nullable<Text>,
        email -> Nullable<Text>,
        email_key -> Nullable<Text>,
        status -> Text,
        spare -> Bool,
        bye_volunteer -> Bool,
        seeding -> Nullable<Int4>,
        fixed_table -> Nullable<Int4>,
        paid -> Bool,
        checked_in -> Bool,
        painting -> Nullable<Float8>,
        sportsmanship -> Nullable<Float8>,
        queue_number -> Nullable<Int4>,
        link_generation -> Int4,
        version -> Int8,
        contact -> Nullable<Text>,
        kind -> Jsonb,
        answers -> Jsonb,
        note -> Nullable<Text>,
        fee -> Nullable<Text>,
    }
}

diesel::table! {
    receipts (digest) {
        digest -> Bytea,
        entered -> Nullable<Int8>,
        made_at -> Timestamptz,
    }
}

diesel::table! {
    round_plans (event_id, round) {
        event_id -> Int8,
        round -> Int4,
        plan -> Jsonb,
        finishes_at -> Nullable<Time>,
        version -> Int8,
        play_by -> Nullable<Date>,
        pictures -> Jsonb,
        published_ahead -> Bool,
    }
}

diesel::table! {
    rounds (event_id, number) {
        event_id -> Int8,
        number -> Int4,
        published -> Bool,
        opposite_sides -> Bool,
        basis -> Nullable<Bytea>,
        look_ahead_cut_short -> Bool,
        version -> Int8,
        stage -> Int4,
        lineup -> Nullable<Jsonb>,
        benched_squads -> Jsonb,
    }
}

diesel::table! {
    season_events (id) {
        id -> Int8,
        season_id -> Int8,
        added_by -> Int8,
        added_on -> Date,
        weight -> Text,
        event_id -> Nullable<Int8>,
        places -> Nullable<Jsonb>,
        places_revision -> Nullable<Int8>,
        name -> Nullable<Text>,
        held_on -> Nullable<Date>,
        field -> Nullable<Int4>,
    }
}

diesel::table! {
    season_organisers (season_id, organiser_id) {
        season_id -> Int8,
        organiser_id -> Int8,
    }
}

diesel::table! {
    seasons (id) {
        id -> Int8,
        slug -> Text,
        owner_id -> Int8,
        settings -> Jsonb,
        version -> Int8,
    }
}

diesel::table! {
    sent_mail (id) {
        id -> Int8,
        event_id -> Nullable<Int8>,
        keeper_id -> Nullable<Int8>,
        player_id -> Nullable<Int8>,
        message_id -> Nullable<Int8>,
        sent_at -> Timestamptz,
    }
}

diesel::table! {
    set_ups (game_id) {
        game_id -> Int8,
        event_id -> Int8,
        set_up -> Jsonb,
        sealed -> Jsonb,
    }
}

diesel::table! {
    staff (event_id, organiser_id) {
        event_id -> Int8,
        organiser_id -> Int8,
        role -> Text,
        player_id -> Nullable<Int8>,
    }
}

diesel::table! {
    table_maps (event_id, number) {
        event_id -> Int8,
        number -> Int4,
        map -> Jsonb,
        kept -> Bool,
        earlier -> Nullable<Jsonb>,
        version -> Int8,
    }
}

diesel::joinable!(credentials -> organisers (organiser_id));
diesel::joinable!(person_entries -> people (person_id));
diesel::joinable!(person_entries -> players (player_id));
diesel::joinable!(placings -> people (person_id));
diesel::joinable!(season_events -> events (event_id));
diesel::joinable!(season_events -> seasons (season_id));
diesel::joinable!(season_organisers -> organisers (organiser_id));
diesel::joinable!(staff -> events (event_id));
diesel::joinable!(staff -> organisers (organiser_id));

diesel::allow_tables_to_appear_in_same_query!(
    credentials,
    events,
    organisers,
    season_events,
    season_organisers,
    seasons,
    staff
);
diesel::allow_tables_to_appear_in_same_query!(events, history);
diesel::allow_tables_to_appear_in_same_query!(events, players);
diesel::allow_tables_to_appear_in_same_query!(games, rounds);
diesel::allow_tables_to_appear_in_same_query!(people, person_entries, placings, players);
