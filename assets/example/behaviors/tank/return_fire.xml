<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Tank" Blackboard="Supply" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="_$local_task_param_$_0" Type="XMLPluginBehaviac.espalier_Object" DefaultValue="null" DisplayName="attacker" Desc="Who fired." Display="false" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Task" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1" Prototype="Self.Tank::OnHit(null)">
        <Comment Background="Violet" Text="The task names the event" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.Assignment" CastRight="false" Enable="true" HasOwnPrefabData="false" Id="2" Opl="espalier::Object @Key.Combat::target" Opr="espalier::Object Self.Tank::_$local_task_param_$_0" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="PluginBehaviac.Nodes.Sequence" HasOwnPrefabData="false" Id="3" PrefabName="../Prefabs/shoot" PrefabNodeId="0">
                <Comment Background="Gray" Text="Prefab[shoot]" />
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>